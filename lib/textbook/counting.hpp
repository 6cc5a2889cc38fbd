#pragma once

#include "textbook/simulation.hpp"

namespace hl::textbook {

struct Counting {
  std::vector<Ref> freed;
  std::vector<Ref> leaked;        // garbage whose count never reaches zero
  PerNode<std::uint64_t> counts;  // zero for what was freed
  std::uint64_t touched = 0;      // objects that were freed or had their count lowered
};

/// Reference counting: frees each object that nothing points at, which may leave others with
/// nothing pointing at them. It never traces from the roots, so it cannot free a cycle.
Counting count_references(const Simulation& simulation);

}  // namespace hl::textbook
