#include "textbook/collectors.hpp"

namespace hl::textbook {

Rearrangement compact(const Simulation& simulation, const Layout& layout, Order order) {
  const Walk marked = mark(simulation, order);
  Rearrangement outcome;
  outcome.visited = marked.order();
  outcome.freed = simulation.objects_where([&](Ref object) { return !marked.has(object); });
  outcome.address = layout.address;

  // Pass 1: give each survivor the lowest address still free.
  std::vector<Ref> survivors;
  Bytes free = layout.base;
  for (const Ref object : layout.by_address) {
    if (simulation.budget.stop()) return outcome;
    if (!marked.has(object)) {
      simulation.show(Action::free, object, {.address = layout.address[object]});
      continue;
    }
    survivors.push_back(object);
    outcome.address[object] = free;
    free += layout.size[object];
    simulation.show(
        Action::forward, object,
        {.address = layout.address[object], .to = outcome.address[object], .free = free});
  }
  const auto moves = [&](Ref object) { return outcome.address[object] != layout.address[object]; };

  // Pass 2: point each reference at its target's new address.
  const Graph& graph = simulation.graph;
  const auto update = [&](Ref holder) {
    if (!simulation.is_watched())
      return;  // the references are only imagined, so none really changes
    for (const Edge edge : graph.in_visit_order(holder)) {
      const Ref target = graph.target(edge);
      if (simulation.budget.stop() || !moves(target) || graph.is_from_key(edge)) continue;
      if (graph.ephemeron(edge) != nullptr && !marked.has(graph.ephemeron(edge)->key)) continue;
      simulation.show(Action::update, edge, {.to = outcome.address[target]});
    }
  };
  update(Graph::roots);
  for (const Ref object : survivors) update(object);

  // Pass 3: move them, lowest first, so that none lands on one that has yet to move.
  for (const Ref object : survivors) {
    if (simulation.budget.stop()) break;
    if (!moves(object)) continue;
    outcome.bytes_moved += layout.size[object];
    simulation.show(Action::move, object,
                    {.address = layout.address[object], .to = outcome.address[object]});
  }
  return outcome;
}

}  // namespace hl::textbook
