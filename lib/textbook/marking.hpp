// Finding what the roots reach: the first phase of mark-sweep and of compaction.
#pragma once

#include "textbook/simulation.hpp"

namespace hl::textbook {

enum class Order : std::uint8_t { depth, breadth };

struct Marking {
  PerNode<bool> marked;
  std::vector<Slot> visited;  // in the order first reached
};

Marking mark(const Simulation& simulation, Order order);

/// Marks without showing any steps, to judge another collector by.
PerNode<bool> find_reachable(const Simulation& simulation);

/// Calls `reach(reference)` as a recursive collector would, going into each target for which it
/// gives true. The stack is explicit because a long list would overflow the real one.
template <class Reach>
void walk_depth_first(const Simulation& simulation, Reach&& reach) {
  std::vector<std::span<const Reference>> stack{simulation.references.roots()};
  while (!stack.empty()) {
    std::span<const Reference>& remaining = stack.back();
    if (remaining.empty()) {
      stack.pop_back();
      continue;
    }
    if (simulation.pace.stop()) return;
    const Reference& reference = remaining.front();
    remaining = remaining.subspan(1);
    if (reach(reference)) stack.push_back(simulation.references.of(reference.target));
  }
}

}  // namespace hl::textbook
