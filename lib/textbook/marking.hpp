#pragma once

#include "textbook/simulation.hpp"

namespace hl::textbook {

enum class Order : std::uint8_t { depth, breadth };

/// Calls `reach(edge, is_new)` for each reference that a tracing collector follows. Breadth first,
/// it also calls `scan(object)` as each object leaves the queue.
template <class Reach, class Scan>
Walk trace(const Simulation& simulation, Order order, Reach&& reach, Scan&& scan) {
  Walk walk(simulation.graph, Walk::Edges::in_visit_order);
  if (order == Order::depth) {
    walk.depth_first(simulation.budget, {}, reach);
  } else {
    walk.scan(Graph::roots, {}, reach);
    walk.breadth_first(simulation.budget, {}, reach, scan);
  }
  return walk;
}

/// Finds what the roots reach: the first phase of mark-sweep and of compaction.
inline Walk mark(const Simulation& simulation, Order order) {
  return trace(
      simulation, order,
      [&](Edge edge, bool is_new) { simulation.show(is_new ? Action::mark : Action::skip, edge); },
      [&](Ref object) { simulation.show(Action::scan, object); });
}

}  // namespace hl::textbook
