#include "explain/reasons.hpp"

#include <array>

namespace hl {

std::string_view text(Reason reason) {
  constexpr std::array texts{"reachable", "finalizer", "old", "held by old", "garbage"};
  return texts.at(static_cast<std::size_t>(reason));
}

Reasons::Reasons(const Graph& graph, Pace& pace)
    : graph_(graph), routes_(graph), reasons_(graph.end(), Reason::garbage) {
  const Heap& heap = graph.heap;
  follow(Graph::roots);
  search(Reason::reachable, pace);

  for (const Finalizer& finalizer : heap.objects.finalizers()) {
    if (!finalizer.has_run && !routes_.has(finalizer.object)) routes_.add_start(finalizer.object);
  }
  search(Reason::finalizer, pace);

  const std::size_t first_old = searched_;
  for (Slot old = Slot::first; old < heap.first_young; ++old) {
    if (!routes_.has(old)) routes_.add_start(old);
  }
  const std::size_t old_end = routes_.order().size();
  search(Reason::held_by_old, pace);
  for (std::size_t at = first_old; at < old_end; ++at) reasons_[routes_.order()[at]] = Reason::old;
}

/// Goes on, breadth first, from the objects that have been found but not yet followed.
void Reasons::search(Reason reason, Pace& pace) {
  while (searched_ < routes_.order().size() && !pace.stop()) {
    const Slot object = routes_.order()[searched_++];
    reasons_[object] = reason;
    follow(object);
  }
}

void Reasons::follow(Slot from) {
  const std::span<const Field> edges = graph_.edges(from);
  unvisited_.clear();
  for (Position at = 0; at < edges.size(); ++at) {
    if (edges[at].target != Slot::null && !routes_.has(edges[at].target)) unvisited_.push_back(at);
  }
  if (from != Graph::roots) {
    std::ranges::sort(unvisited_, {}, [&](Position at) { return graph_.name({from, at}); });
  }
  for (const Position at : unvisited_) {
    if (!routes_.has(edges[at].target)) routes_.add(edges[at].target, {from, at});
  }
}

}  // namespace hl
