#pragma once

#include <optional>

#include "lab/program.hpp"
#include "support/meter.hpp"

namespace hl {

/// How far through a request the engine is. A loop weighs its rounds and any other operation weighs
/// one. Nothing is added up until a report is due, so small requests pay nothing.
class Progress {
 public:
  struct Position {
    std::uint64_t done;
    std::uint64_t total;
  };

  Progress(Program& program, Meter& meter) : program_(program), meter_(meter) {}

  /// While a request is being read, nothing is done yet.
  void reset() {
    calls_started_ = total_ = 0;
    set_.reset();
  }

  /// For work that is not a list of operations.
  void set(Position position) { set_ = position; }

  void start_call() {
    ++calls_started_;
    meter_.loop_rounds_done = 0;
  }

  Position position();

 private:
  std::uint64_t weight(Call call) const;

  Program& program_;
  Meter& meter_;
  std::size_t calls_started_ = 0;
  std::uint64_t total_ = 0;
  Program::Iterator next_to_weigh_{nullptr};
  std::size_t calls_weighed_ = 0;
  std::uint64_t done_ = 0;
  std::optional<Position> set_;
};

}  // namespace hl
