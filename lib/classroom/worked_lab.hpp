#pragma once

#include "classroom/sandbox.hpp"
#include "lab/runner.hpp"

namespace hl::classroom {

/// A lab that has been read, but not run. It refers to its text.
struct ReadLab {
  ReadLab(std::string_view text, const Engine& engine);

  Refused refused;
  Program program;
  std::vector<LabLine> lines;
  Value::List operations;  // one for each line, with names as they were written
};

/// A lab that is run once, a stretch at a time, so that its heap can be examined along the way.
class WorkedLab {
 public:
  struct Step : Event {
    std::string sentence;
  };

  WorkedLab(std::string source, const Engine& engine);

  const std::string text;
  ReadLab read;
  Sandbox sandbox;
  const Aliases& names = sandbox.machine.aliases;
  bool too_large = false;

  // Of the line that it stopped at.
  Value::List operation;  // with ids for names
  Value result;
  std::uint64_t result_bytes = 0;

  /// Goes forward until a line has its result, and the heap is the one that the result describes:
  /// for a collection, the heap that it starts from. False if the lab cannot get there.
  bool stop_at(std::size_t line);
  bool finish() { return run_before(read.lines.size()); }

  /// None for a line that has not run.
  std::span<const Step> steps(std::size_t line) const {
    return line < steps_.size() ? steps_[line] : std::span<const Step>();
  }
  bool is_narrated() const { return narrated_; }
  bool is_narrated_whole() const { return narrated_ && !cut_short_; }

 private:
  bool run_before(std::size_t end);
  void run_line(Call call, const LabLine& line);
  void narrate_line();
  void take_result(const std::function<Error(Writer&)>& run, Sandbox::Allowance& allowance);
  bool is_usable() const { return !too_large && !engine_.has_stopped(); }

  const Engine& engine_;
  const bool narrated_;
  Runner runner_;
  Program::Iterator next_call_ = read.program.begin();
  Sandbox::Allowance allowance_;          // for all its lines together
  std::vector<std::vector<Step>> steps_;  // for each line that has run
  bool cut_short_ = false;
};

}  // namespace hl::classroom
