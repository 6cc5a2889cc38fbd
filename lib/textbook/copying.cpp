#include "textbook/collectors.hpp"

namespace hl::textbook {

Rearrangement copy_survivors(const Simulation& simulation, const Layout& layout, Order order,
                             Bytes to_space) {
  Rearrangement outcome;
  outcome.address = layout.address;
  // Breadth first, to-space is its own queue: the copies between `scan` and `free` are still to be
  // scanned. A depth-first copier has a stack instead.
  std::optional<Bytes> scan;
  if (order == Order::breadth) scan = to_space;
  Bytes free = to_space;

  // Copies the target the first time it is reached. After that, its forwarding address serves.
  const auto forward = [&](Edge edge, bool is_new) {
    const Ref object = simulation.graph.target(edge);
    if (is_new) {
      outcome.address[object] = free;
      free += layout.size[object];
      if (free > max_bytes) simulation.budget.fail(Error::too_large);
    }
    simulation.show(is_new ? Action::copy : Action::update, edge,
                    {.address = layout.address[object],
                     .to = outcome.address[object],
                     .scan = scan,
                     .free = free});
  };
  const auto advance_scan = [&](Ref object) {
    scan = outcome.address[object];
    simulation.show(Action::scan, object, {.scan = scan, .free = free});
  };
  const Walk copied = trace(simulation, order, forward, advance_scan);

  outcome.visited = copied.order();
  outcome.bytes_moved = free - to_space;
  outcome.freed = simulation.objects_where([&](Ref object) { return !copied.has(object); });
  for (const Ref object : outcome.freed) {
    if (simulation.budget.stop()) break;
    simulation.show(Action::free, object, {.address = layout.address[object]});
  }
  return outcome;
}

}  // namespace hl::textbook
