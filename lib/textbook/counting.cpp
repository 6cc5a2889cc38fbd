#include "textbook/counting.hpp"

#include "textbook/marking.hpp"

namespace hl::textbook {

Counting count_references(const Simulation& simulation) {
  const References& references = simulation.references;
  PerNode<std::uint64_t> counts(simulation.end(), 0);
  for (const Reference& root : references.roots()) ++counts[root.target];
  for (Slot object = Slot::first; object < simulation.end(); ++object) {
    for (const Reference& field : references.of(object)) ++counts[field.target];
  }
  for (Slot object = Slot::first; object < simulation.end() && !simulation.pace.stop(); ++object) {
    simulation.show({.action = Action::count, .object = object, .count = counts[object]});
  }

  // Freeing an object drops its references, so more objects can join the end of this list.
  const auto is_unreferenced = [&](Slot object) { return counts[object] == 0; };
  std::vector<Slot> dying = simulation.objects_where(is_unreferenced);
  PerNode<bool> touched(simulation.end(), false);
  for (std::size_t next = 0; next < dying.size(); ++next) {
    const Slot object = dying[next];
    if (simulation.pace.stop(1 + references.of(object).size())) break;
    touched[object] = true;
    simulation.show({Action::free, object});
    for (const Reference& field : references.of(object)) {
      touched[field.target] = true;
      if (--counts[field.target] == 0) dying.push_back(field.target);
      simulation.show({.action = Action::decrement,
                       .object = field.target,
                       .through = field,
                       .count = counts[field.target]});
    }
  }

  // The collector is done. Tracing is only to show what it missed.
  const PerNode<bool> reachable = find_reachable(simulation);
  Counting outcome;
  outcome.freed = simulation.objects_where(is_unreferenced);
  outcome.leaked = simulation.objects_where(
      [&](Slot object) { return counts[object] != 0 && !reachable[object]; });
  outcome.touched = simulation.objects_where([&](Slot object) { return touched[object]; }).size();
  outcome.counts = std::move(counts);
  return outcome;
}

}  // namespace hl::textbook
