#include "explain/graph.hpp"

#include <numeric>

#include "heap/visit_order.hpp"

namespace hl {

Graph::Graph(const Heap& viewed, const Origin& its_origin) : heap(viewed), origin(its_origin) {
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) {
    for (const Field& variable : in_visit_order(heap, Scope{depth})) {
      variables_.push_back(variable);
      scopes_.push_back(Scope{depth});
    }
  }
}

std::span<const Position> Graph::positions_between(Slot from, Slot to) const {
  const auto target = [fields = edges(from)](Position at) { return fields[at].target; };
  std::vector<Position>& sorted = by_target_[from];
  if (sorted.empty()) {
    sorted.resize(edges(from).size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::sort(sorted, {}, target);
  }
  const auto found = std::ranges::equal_range(sorted, to, {}, target);
  return {found.begin(), found.end()};
}

}  // namespace hl
