#pragma once

#include <vector>

#include "analysis/reasons.hpp"
#include "machine/aliases.hpp"

namespace hl {

struct FoldingRules {
  std::uint32_t fold_from;  // the shortest list, or fewest siblings, worth folding
  std::uint32_t most_boxes;
};

/// Which box of a picture each object goes in. A box holds one object, or stands for many.
struct Folding {
  PerNode<std::uint32_t> box_of;
  std::uint32_t boxes = 0;
};

/// The objects in a box share their generation, and are all reachable or all not. They are also all
/// on `path` or all off it, and its last object has a box to itself.
Folding fold(const Graph& graph, const Reasons& reasons, const Aliases& aliases,
             std::span<const Ref> path, FoldingRules rules, Budget& budget);

}  // namespace hl
