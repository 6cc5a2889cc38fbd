#pragma once

#include "lab/runner.hpp"
#include "protocol/json_writer.hpp"
#include "protocol/progress.hpp"

namespace hl {

/// A lab that has been read, and all that it is to be run with.
struct LabRun {
  Machine& machine;
  const Vocabulary& vocabulary;
  Program& program;
  std::span<const LabLine> lines;
  RunOptions options;
};

/// Runs a lab, and writes an entry for each line. If it fails for lack of host memory, it does so
/// before any line runs.
void answer_lab(const LabRun& run, JsonWriter& out, Progress& progress);

}  // namespace hl
