#include "textbook/copying.hpp"

namespace hl::textbook {

Rearrangement copy_survivors(const Simulation& simulation, const Layout& layout, Order order,
                             Bytes to_space) {
  Rearrangement outcome;
  outcome.address = layout.address;
  PerNode<bool> forwarded(simulation.end(), false);
  Bytes free = to_space;
  std::optional<Bytes> scan;  // a depth-first copier has a stack instead

  // Copies the target the first time it is reached. After that, its forwarding address serves.
  const auto forward = [&](const Reference& reference) {
    const Slot object = reference.target;
    const bool is_new = !std::exchange(forwarded[object], true);
    if (is_new) {
      outcome.visited.push_back(object);
      outcome.address[object] = free;
      free += layout.size[object];
      if (free > max_bytes) simulation.pace.fail(Error::too_large);
    }
    simulation.show({.action = is_new ? Action::copy : Action::update,
                     .object = object,
                     .through = reference,
                     .address = layout.address[object],
                     .to = outcome.address[object],
                     .scan = scan,
                     .free = free});
    return is_new;
  };

  if (order == Order::depth) {
    walk_depth_first(simulation, forward);
  } else {
    // To-space is its own queue: the copies between `scan` and `free` are still to be scanned.
    scan = to_space;
    for (const Reference& root : simulation.references.roots()) forward(root);
    std::size_t scanned = 0;
    while (scanned < outcome.visited.size()) {
      const Slot object = outcome.visited[scanned++];
      const std::span<const Reference> fields = simulation.references.of(object);
      if (simulation.pace.stop(1 + fields.size())) break;
      simulation.show({.action = Action::scan, .object = object, .scan = scan, .free = free});
      for (const Reference& field : fields) forward(field);
      *scan += layout.size[object];
    }
  }

  outcome.bytes_moved = free - to_space;
  outcome.freed = simulation.objects_where([&](Slot object) { return !forwarded[object]; });
  for (const Slot object : outcome.freed) {
    if (simulation.pace.stop()) break;
    simulation.show({.action = Action::free, .object = object, .address = layout.address[object]});
  }
  return outcome;
}

}  // namespace hl::textbook
