#include "analysis/reasons.hpp"

#include <array>

namespace hl {

std::string_view text(Reason reason) {
  constexpr std::array texts{"reachable", "finalizer", "old", "held by old", "garbage"};
  return texts.at(static_cast<std::size_t>(reason));
}

Reasons::Reasons(const Graph& graph, Budget& budget)
    : routes_(graph, Walk::Edges::in_visit_order), reasons_(graph.end(), Reason::garbage) {
  const Heap& heap = graph.heap;
  routes_.scan(Graph::roots);
  search(Reason::reachable, budget);

  for (const Finalizer& finalizer : heap.objects.finalizers()) {
    if (!finalizer.has_run) routes_.add_start(finalizer.object);
  }
  search(Reason::finalizer, budget);

  for (Ref old = Ref::first; old < heap.first_young; ++old) routes_.add_start(old);
  search(Reason::held_by_old, budget);
  for (Ref old = Ref::first; old < heap.first_young; ++old) {
    if (reasons_[old] == Reason::held_by_old) reasons_[old] = Reason::old;
  }
}

void Reasons::search(Reason reason, Budget& budget) {
  routes_.breadth_first(budget, {}, {}, [&](Ref object) { reasons_[object] = reason; });
}

}  // namespace hl
