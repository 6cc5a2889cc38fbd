#pragma once

#include "classroom/sandbox.hpp"
#include "formats/lab.hpp"

namespace hl::classroom {

/// A lab that has been read, but not run. It refers to its text.
struct ReadLab {
  ReadLab(std::string_view text, const Engine& engine);

  Refused refused;
  std::vector<LabLine> lines;
  boost::json::array operations;  // one for each line, with names as they were written
};

/// A lab that is run once, a stretch at a time, so that its heap can be examined along the way.
class WorkedLab {
 public:
  WorkedLab(std::string source, const Engine& engine);

  const std::string text;
  const ReadLab read;
  bool too_large = false;
  Aliases names;  // as they are at the present line

  /// Goes forward until a line has its result, and the heap is the one that the result describes:
  /// for a collection, the heap that it starts from. False if the lab cannot get there.
  bool stop_at(std::size_t line);
  bool finish() { return run_before(read.lines.size()); }

  Sandbox& sandbox() { return *sandbox_; }

  // These are for the lines so far.
  /// With ids for names.
  const boost::json::array& operation(std::size_t line) const {
    return entries_[line].at("operation").get_array();
  }
  const boost::json::value& result(std::size_t line) const { return entries_[line].at("result"); }
  std::span<const boost::json::value> steps(std::size_t line) const;
  bool is_narrated() const { return narrated_; }
  bool is_narrated_whole() const { return narrated_ && !cut_short_; }

 private:
  bool run_before(std::size_t end);
  void take_entry(boost::json::value entry);
  bool is_usable() const { return !too_large && !engine_.has_stopped(); }

  const Engine& engine_;
  std::unique_ptr<Sandbox> sandbox_;
  std::vector<boost::json::value> entries_;  // as `heaplab_exec_lab` gives them
  std::size_t lines_run_ = 0;                // a collection's entry may be ahead of this
  bool narrated_ = false;
  bool cut_short_ = false;
};

}  // namespace hl::classroom
