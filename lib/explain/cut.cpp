#include "explain/cut.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "explain/flow_network.hpp"

// The fewest edges that separate two nodes are as many as the units of flow between them, when each
// edge carries one.

namespace hl {

namespace {

/// Clearing a property clears its copy in the owner's storage too.
bool is_ignored(const Graph& graph, const CutQuestion& question, Slot node) {
  if (question.ignore_fleeting && graph.is_fleeting(node)) return true;
  return question.programs_references_only && graph.kind(node) == Origin::Kind::mirror;
}

auto capacity(const Graph& graph, const CutQuestion& question, Edge edge) {
  const bool fixed =
      question.programs_references_only && graph.link(edge) == Origin::Link::internal;
  return fixed ? FlowNetwork::unbounded : 1;
}

void sort_for_reading(const Graph& graph, std::vector<Edge>& edges) {
  std::ranges::sort(edges, [&](Edge a, Edge b) {
    if (a.from != b.from) return a.from < b.from;
    return a.from == Graph::roots ? a.position < b.position : graph.name(a) < graph.name(b);
  });
}

}  // namespace

std::optional<std::vector<Edge>> find_cut(const Graph& graph, const Dominators& dominators,
                                          const CutQuestion& question, Pace& pace) {
  // Only what lies between the source and a target matters, so search backwards.
  FlowNetwork network;
  boost::unordered_flat_map<Slot, FlowNetwork::Node> nodes{{question.source, FlowNetwork::source}};
  std::vector<Slot> found(question.targets.begin(), question.targets.end());
  for (const Slot target : found) nodes.emplace(target, FlowNetwork::sink);
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (pace.stop()) return std::nullopt;
    dominators.for_each_referrer(found[next], [&](Slot referrer) {
      if (nodes.contains(referrer) || is_ignored(graph, question, referrer)) return;
      nodes.emplace(referrer, network.add_node());
      found.push_back(referrer);
    });
  }
  if (is_ignored(graph, question, question.source)) return std::vector<Edge>();
  found.push_back(question.source);

  std::vector<Edge> edges;
  for (const Slot from : std::span(found).subspan(question.targets.size())) {
    const std::span<const Field> fields = graph.edges(from);
    if (pace.stop(1 + fields.size() / 4)) return std::nullopt;
    const FlowNetwork::Node tail = nodes.at(from);
    for (Position at = 0; at < fields.size(); ++at) {
      const auto head =
          fields[at].target == Slot::null ? nodes.end() : nodes.find(fields[at].target);
      if (head == nodes.end()) continue;
      network.add_edge(tail, head->second, capacity(graph, question, {from, at}));
      edges.push_back({from, at});
    }
  }
  if (!network.saturate(question.most, pace)) return std::nullopt;

  std::vector<Edge> cut;
  const FlowNetwork::Node end = question.nearest_source ? FlowNetwork::source : FlowNetwork::sink;
  for (const std::size_t edge : network.cut_nearest(end)) cut.push_back(edges[edge]);
  sort_for_reading(graph, cut);
  return cut;
}

}  // namespace hl
