#pragma once

#include "lab/lab.hpp"
#include "lab/run_options.hpp"
#include "machine/breakpoint.hpp"

namespace hl {

/// Runs the lines of a lab on a machine, one at a time.
class Runner {
 public:
  /// If it fails for lack of host memory, nothing has run.
  Runner(Machine& machine, const Vocabulary& vocabulary, const Program& program,
         std::span<const LabLine> lines, const RunOptions& options);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { machine_.heap.observers.set(breakpoint_, false); }

  bool reaches(const LabLine& line) const { return line.number <= options_.until_line; }

  /// Puts ids in place of the names that `as` has given.
  void resolve_names(Call call) const;

  /// The call's names must have been resolved.
  Outcome run(Call call, const LabLine& line, Writer& out) noexcept;

  /// Those of the last line, if the run is narrated.
  std::span<const Event> steps() { return steps_.events(); }

  /// Whether a step or a name has gone unnoted for lack of host memory. Results are still right.
  bool was_starved() const { return starved_ || steps_.was_starved(); }

 private:
  Machine& machine_;
  const Vocabulary& vocabulary_;
  const Program& program_;
  const RunOptions options_;
  bool starved_ = false;
  EventLog steps_{machine_.heap, machine_.runtime.settings};
  Breakpoint breakpoint_{machine_.meter, options_.until_collection};
};

}  // namespace hl
