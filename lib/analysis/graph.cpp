#include "analysis/graph.hpp"

#include <numeric>

#include "heap/visit_order.hpp"

namespace hl {

Graph::Graph(const Heap& viewed, const Origin& its_origin) : heap(viewed), origin(its_origin) {
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) {
    for (const Field& variable : hl::in_visit_order(heap, Scope{depth})) {
      variables_.push_back(variable);
      scopes_.push_back(Scope{depth});
    }
  }

  std::vector<Ephemeron> pairs(heap.ephemerons.all().begin(), heap.ephemerons.all().end());
  std::ranges::sort(pairs, {},
                    [](const Ephemeron& pair) { return std::pair(pair.table, pair.key); });
  for (const Ephemeron& pair : pairs) {
    with_ephemerons_[pair.table].pairs.push_back(pair);
    if (pair.key != pair.table) with_ephemerons_[pair.key].pairs.push_back(pair);
  }
  for (const auto& [object, node] : with_ephemerons_) refresh(object);
}

std::size_t Graph::refresh(Ref object) {
  if (!with_ephemerons_.contains(object)) return 0;
  auto& [all, pairs] = with_ephemerons_.at(object);
  all.assign(heap.fields(object).all().begin(), heap.fields(object).all().end());
  for (const Ephemeron& pair : pairs) all.push_back(Field::of(Name::none, pair.value));
  return all.size();
}

void Graph::sort_in_visit_order(std::span<Edge> some) const {
  std::ranges::sort(some, {}, [&](Edge edge) {
    const std::string_view text = edge.from == roots ? "" : name(edge);
    return std::tuple(text.empty(), text, edge.position);
  });
}

std::vector<Edge> Graph::in_visit_order(Ref from) const {
  std::vector<Edge> found;
  for (Edge edge{from, 0}; edge.position < edges(from).size(); ++edge.position) {
    if (target(edge) != Ref::null) found.push_back(edge);
  }
  sort_in_visit_order(found);
  return found;
}

std::span<const Position> Graph::positions_between(Ref from, Ref to) const {
  const auto target = [fields = edges(from)](Position at) { return fields[at].target(); };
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
