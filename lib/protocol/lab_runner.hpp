#pragma once

#include <span>

#include "formats/lab.hpp"
#include "protocol/context.hpp"
#include "protocol/progress.hpp"

namespace hl {

/// Runs a lab that has been read, and writes an entry for each line. If it fails for lack of host
/// memory, it does so before any line runs.
void run_lab(Context& context, Program& program, std::span<const LabLine> lines,
             Progress& progress);

}  // namespace hl
