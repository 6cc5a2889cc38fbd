#include "textbook/compacting.hpp"

namespace hl::textbook {

Rearrangement compact(const Simulation& simulation, const Layout& layout, Order order) {
  Marking marking = mark(simulation, order);
  Rearrangement outcome;
  outcome.visited = std::move(marking.visited);
  outcome.freed = simulation.objects_where([&](Slot object) { return !marking.marked[object]; });
  outcome.address = layout.address;

  // Pass 1: give each survivor the lowest address still free.
  std::vector<Slot> survivors;
  Bytes free = layout.base;
  for (const Slot object : layout.by_address) {
    if (simulation.pace.stop()) return outcome;
    if (!marking.marked[object]) {
      simulation.show(
          {.action = Action::free, .object = object, .address = layout.address[object]});
      continue;
    }
    survivors.push_back(object);
    outcome.address[object] = free;
    free += layout.size[object];
    simulation.show({.action = Action::forward,
                     .object = object,
                     .address = layout.address[object],
                     .to = outcome.address[object],
                     .free = free});
  }
  const auto moves = [&](Slot object) { return outcome.address[object] != layout.address[object]; };

  // Pass 2: point each reference at its target's new address.
  const auto update = [&](std::span<const Reference> references) {
    for (const Reference& reference : references) {
      if (simulation.pace.stop()) return;
      if (!moves(reference.target)) continue;
      simulation.show({.action = Action::update,
                       .object = reference.target,
                       .through = reference,
                       .to = outcome.address[reference.target]});
    }
  };
  update(simulation.references.roots());
  for (const Slot object : survivors) update(simulation.references.of(object));

  // Pass 3: move them, lowest first, so that none lands on one that has yet to move.
  for (const Slot object : survivors) {
    if (simulation.pace.stop()) break;
    if (!moves(object)) continue;
    outcome.bytes_moved += layout.size[object];
    simulation.show({.action = Action::move,
                     .object = object,
                     .address = layout.address[object],
                     .to = outcome.address[object]});
  }
  return outcome;
}

}  // namespace hl::textbook
