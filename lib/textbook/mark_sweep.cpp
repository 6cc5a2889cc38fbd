#include "textbook/collectors.hpp"

namespace hl::textbook {

Rearrangement mark_sweep(const Simulation& simulation, const Layout& layout, Order order) {
  const Walk marked = mark(simulation, order);

  PerNode<bool> kept(simulation.end(), false);
  for (const Ref object : layout.by_address) {
    if (simulation.budget.stop()) break;
    kept[object] = marked.has(object);
    simulation.show(kept[object] ? Action::keep : Action::free, object,
                    {.address = layout.address[object]});
  }
  return {.visited = marked.order(),
          .freed = simulation.objects_where([&](Ref object) { return !kept[object]; }),
          .address = layout.address,
          .holes = layout.holes(kept)};
}

}  // namespace hl::textbook
