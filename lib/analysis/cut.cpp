#include "analysis/cut.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "analysis/flow_network.hpp"

// The fewest edges that separate two nodes are as many as the units of flow between them, when each
// edge carries one.

namespace hl {

namespace {

constexpr std::size_t edges_per_look_up = 16;  // reading this many takes as long as one search

/// Clearing a property clears its copy in the owner's storage too.
bool is_ignored(const Graph& graph, const CutQuestion& question, Ref node) {
  if (question.ignore_transient && graph.is_transient(node)) return true;
  return question.programs_references_only && graph.kind(node) == Origin::Kind::mirror;
}

auto capacity(const Graph& graph, const CutQuestion& question, Edge edge) {
  const bool fixed =
      question.programs_references_only && graph.link(edge) == Origin::Link::internal;
  return fixed || graph.ephemeron(edge) != nullptr ? FlowNetwork::unbounded : 1;
}

/// Visits at least the edges from a node to the `targets`, and gives the number of reads that took.
/// A holder of 50,000 objects is not read through to find a few.
template <class Visit>
std::size_t for_each_edge_that_may_reach(const Graph& graph, Ref from, std::span<const Ref> targets,
                                         Visit&& visit) {
  const std::size_t width = graph.edges(from).size();
  if (width <= edges_per_look_up * targets.size()) {
    for (Position at = 0; at < width; ++at) visit(Edge{from, at});
    return width;
  }
  std::size_t read = 0;
  for (const Ref to : targets) {
    const std::span<const Position> positions = graph.positions_between(from, to);
    for (const Position at : positions) visit(Edge{from, at});
    read += 1 + positions.size();
  }
  return read;
}

void sort_for_reading(const Graph& graph, std::vector<Edge>& edges) {
  std::ranges::sort(edges, [&](Edge a, Edge b) {
    if (a.from != b.from) return a.from < b.from;
    return a.from == Graph::roots ? a.position < b.position : graph.name(a) < graph.name(b);
  });
}

}  // namespace

// Puts each reference back in turn, and leaves it there if no target becomes reachable.
void drop_spare_references(const Graph& graph, std::span<const Ref> targets, std::vector<Edge>& cut,
                           Budget& budget) {
  if (!graph.has_ephemerons() || cut.size() < 2) return;
  boost::unordered_flat_set<std::pair<Ref, Position>> cleared;
  for (const Edge edge : cut) cleared.emplace(edge.from, edge.position);
  const boost::unordered_flat_set<Ref> is_target(targets.begin(), targets.end());
  bool met_target = false;
  const auto follows = [&](Edge edge) {
    if (cleared.contains({edge.from, edge.position})) return false;
    met_target = met_target || is_target.contains(graph.target(edge));
    return !met_target;
  };

  Walk walk = find_reachable(graph, budget, follows);
  std::erase_if(cut, [&](Edge edge) {
    const std::size_t found = walk.order().size();
    cleared.erase({edge.from, edge.position});
    if (edge.from == Graph::roots || walk.has(edge.from)) walk.follow(edge, follows);
    walk.breadth_first(budget, follows);
    if (!std::exchange(met_target, false)) return true;
    walk.rewind(found);
    cleared.emplace(edge.from, edge.position);
    return false;
  });
}

std::optional<std::vector<Edge>> find_cut(const Graph& graph, const Dominators& dominators,
                                          const CutQuestion& question, Budget& budget) {
  // Only what lies between the source and a target matters, so search backwards.
  FlowNetwork network;
  boost::unordered_flat_map<Ref, FlowNetwork::Node> nodes{{question.source, FlowNetwork::source}};
  std::vector<Ref> found(question.targets.begin(), question.targets.end());
  for (const Ref target : found) nodes.emplace(target, FlowNetwork::sink);
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (budget.stop(1 + dominators.referrer_count(found[next]) / 4)) return std::nullopt;
    dominators.for_each_referrer(found[next], [&](Ref referrer) {
      if (nodes.contains(referrer) || is_ignored(graph, question, referrer)) return;
      nodes.emplace(referrer, network.add_node());
      found.push_back(referrer);
    });
  }
  if (is_ignored(graph, question, question.source)) return std::vector<Edge>();
  found.push_back(question.source);

  std::vector<Edge> edges;
  for (const Ref from : std::span(found).subspan(question.targets.size())) {
    const FlowNetwork::Node tail = nodes.at(from);
    const std::size_t read = for_each_edge_that_may_reach(graph, from, found, [&](Edge edge) {
      const Ref to = graph.field(edge).target();
      const auto head = to == Ref::null ? nodes.end() : nodes.find(to);
      if (head == nodes.end()) return;
      network.add_edge(tail, head->second, capacity(graph, question, edge));
      edges.push_back(edge);
    });
    if (budget.stop(1 + read / 4)) return std::nullopt;
  }
  if (!network.saturate(question.most, budget)) return std::nullopt;

  std::vector<Edge> cut;
  const FlowNetwork::Node end = question.nearest_source ? FlowNetwork::source : FlowNetwork::sink;
  for (const std::size_t edge : network.cut_nearest(end)) cut.push_back(edges[edge]);
  sort_for_reading(graph, cut);
  return cut;
}

std::optional<std::vector<Edge>> cut_from_roots(const Graph& graph, const Dominators& dominators,
                                                Ref object, bool nearest_roots, Budget& budget) {
  if (!dominators.is_reachable(object)) return std::vector<Edge>();
  const std::span<const Ref> target(&object, 1);
  // If one reference below the nearest dominator will do, nothing above it can be fewer or nearer.
  const Ref dominator = dominators.parent(object);
  if (!nearest_roots && dominator != Graph::roots) {
    auto one =
        find_cut(graph, dominators, {.source = dominator, .targets = target, .most = 1}, budget);
    if (one) return one;
  }
  auto cut = find_cut(graph, dominators, {Graph::roots, target, nearest_roots}, budget);
  if (cut) drop_spare_references(graph, target, *cut, budget);
  return cut;
}

}  // namespace hl
