#include "textbook/marking.hpp"

namespace hl::textbook {

Marking mark(const Simulation& simulation, Order order) {
  Marking marking{{simulation.end(), false}, {}};
  const auto reach = [&](const Reference& reference) {
    const bool is_new = !std::exchange(marking.marked[reference.target], true);
    if (is_new) marking.visited.push_back(reference.target);
    simulation.show({is_new ? Action::mark : Action::skip, reference.target, reference});
    return is_new;
  };

  if (order == Order::depth) {
    walk_depth_first(simulation, reach);
    return marking;
  }

  // Breadth first, the worklist is the part of `visited` that is not yet scanned.
  for (const Reference& root : simulation.references.roots()) reach(root);
  std::size_t scanned = 0;
  while (scanned < marking.visited.size()) {
    const Slot object = marking.visited[scanned++];
    const std::span<const Reference> fields = simulation.references.of(object);
    if (simulation.pace.stop(1 + fields.size())) break;
    simulation.show({Action::scan, object});
    for (const Reference& field : fields) reach(field);
  }
  return marking;
}

PerNode<bool> find_reachable(const Simulation& simulation) {
  return mark({simulation.references, simulation.pace}, Order::breadth).marked;
}

}  // namespace hl::textbook
