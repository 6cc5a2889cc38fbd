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

[[gnu::noinline]] std::span<const Field> Graph::edges_with_ephemerons(Ref object) const {
  const auto found = with_ephemerons_.find(object);
  return found != with_ephemerons_.end() ? found->second.edges : heap.fields(object).all();
}

[[gnu::noinline]] const Ephemeron* Graph::find_ephemeron(Edge edge) const {
  if (edge.from == roots) return nullptr;
  const std::size_t fields = heap.fields(edge.from).all().size();
  return edge.position < fields ? nullptr
                                : &with_ephemerons_.at(edge.from).pairs[edge.position - fields];
}

void Graph::sort_in_visit_order(std::span<Edge> some) const {
  if (some.size() < 2 || some.front().from == roots) return;
  const std::span<const Field> all = edges(some.front().from);
  const auto is_before = [&](Edge a, Edge b) {
    const Name first = all[a.position].name();
    const Name second = all[b.position].name();
    if (first == Name::none || second == Name::none) return a.position < b.position;
    return heap.names.text(first) < heap.names.text(second);
  };
  if (!std::ranges::is_sorted(some, is_before)) std::ranges::sort(some, is_before);
}

boost::container::small_vector<Edge, 4> Graph::in_visit_order(Ref from) const {
  boost::container::small_vector<Edge, 4> found;
  const std::span<const Field> all = edges(from);
  for (Position at = 0; at < all.size(); ++at) {
    if (all[at].target() != Ref::null) found.push_back({from, at});
  }
  sort_in_visit_order({found.data(), found.size()});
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
