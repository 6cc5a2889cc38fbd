#pragma once

#include "analysis/walk.hpp"

namespace hl {

/// Paths to the reachable objects of a snapshot. They use the program's own references wherever
/// they can, however much shorter a way through the runtime's internals would be.
Walk find_program_paths(const Graph& graph, Budget& budget);

}  // namespace hl
