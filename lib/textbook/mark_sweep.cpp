#include "textbook/mark_sweep.hpp"

namespace hl::textbook {

Rearrangement mark_sweep(const Simulation& simulation, const Layout& layout, Order order) {
  Marking marking = mark(simulation, order);

  for (const Slot object : layout.by_address) {
    if (simulation.pace.stop()) break;
    simulation.show({.action = marking.marked[object] ? Action::keep : Action::free,
                     .object = object,
                     .address = layout.address[object]});
  }

  return {.visited = std::move(marking.visited),
          .freed = simulation.objects_where([&](Slot object) { return !marking.marked[object]; }),
          .address = layout.address,
          .holes = layout.holes(marking.marked)};
}

}  // namespace hl::textbook
