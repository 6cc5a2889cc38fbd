#include "textbook/collectors.hpp"

namespace hl::textbook {

Counting count_references(const Simulation& simulation) {
  const Graph& graph = simulation.graph;
  PerNode<std::uint64_t> counts(simulation.end(), 0);
  for (Ref holder = Graph::roots; holder < simulation.end(); ++holder) {
    for (Edge edge{holder, 0}; edge.position < graph.edges(holder).size(); ++edge.position) {
      if (!graph.is_from_key(edge)) ++counts[graph.target(edge)];
    }
  }
  for (Ref object = Ref::first; object < simulation.end() && !simulation.budget.stop(); ++object) {
    simulation.show(Action::count, object, {}, counts[object]);
  }

  // Freeing an object drops its references, so more objects can join the end of this list.
  const auto is_unreferenced = [&](Ref object) { return counts[object] == 0; };
  std::vector<Ref> dying = simulation.objects_where(is_unreferenced);
  PerNode<bool> freed(simulation.end(), false);
  PerNode<bool> touched(simulation.end(), false);
  for (std::size_t next = 0; next < dying.size(); ++next) {
    const Ref object = dying[next];
    if (simulation.budget.stop(1 + graph.edges(object).size())) break;
    simulation.show(Action::free, object);
    for (const Edge edge : graph.in_visit_order(object)) {
      // An ephemeron goes with its table or its key, whichever is freed first.
      const Ephemeron* pair = graph.ephemeron(edge);
      if (pair != nullptr && (freed[pair->table] || freed[pair->key])) continue;
      const Ref target = graph.target(edge);
      touched[target] = true;
      if (--counts[target] == 0) dying.push_back(target);
      simulation.show(Action::decrement, edge, {}, counts[target]);
    }
    freed[object] = touched[object] = true;
  }

  // The collector is done. Tracing is only to show what it missed.
  const Walk reachable = find_reachable(graph, simulation.budget);
  Counting outcome;
  outcome.freed = simulation.objects_where(is_unreferenced);
  outcome.leaked = simulation.objects_where(
      [&](Ref object) { return counts[object] != 0 && !reachable.has(object); });
  outcome.touched = simulation.objects_where([&](Ref object) { return touched[object]; }).size();
  outcome.counts = std::move(counts);
  return outcome;
}

}  // namespace hl::textbook
