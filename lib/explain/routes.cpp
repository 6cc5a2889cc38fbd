#include "explain/routes.hpp"

namespace hl {

namespace {

using Kind = Origin::Kind;

bool is_global_object(const Graph& graph, Slot node) {
  if (graph.kind(node) != Kind::object || graph.label(node) == Name::none) return false;
  const std::string_view label = graph.heap.names.text(graph.label(node));
  return label == "global" || label.starts_with("global (global*") || label.starts_with("Window");
}

/// The global object is two steps from the roots, or three in newer versions of V8.
void start_at_globals(const Graph& graph, Routes& routes, Slot node, int steps_left) {
  if (is_global_object(graph, node) && !routes.has(node)) routes.add_start(node);
  if (steps_left == 0 || graph.kind(node) != Kind::root) return;
  for (const Field& field : graph.edges(node)) {
    if (field.target != Slot::null) start_at_globals(graph, routes, field.target, steps_left - 1);
  }
}

}  // namespace

Routes routes_in_program_terms(const Graph& graph, Pace& pace) {
  Routes routes(graph);
  start_at_globals(graph, routes, Graph::roots, 3);
  const Name prototype = graph.heap.names.find("__proto__");

  // Follows the program's edges from a node, or all of them. Tells whether it passed any over.
  const auto follow = [&](Slot from, bool all) {
    bool passed_over = false;
    const std::span<const Field> edges = graph.edges(from);
    for (Position at = 0; at < edges.size(); ++at) {
      const Slot target = edges[at].target;
      if (target == Slot::null || routes.has(target)) continue;
      const Kind kind = graph.kind(target);
      if (all || (kind != Kind::mirror && kind < Kind::code && edges[at].name() != prototype)) {
        routes.add(target, {from, at});
      } else {
        passed_over = true;
      }
    }
    return passed_over;
  };

  std::vector<Slot> put_off{Graph::roots};
  std::size_t next = 0;
  for (std::size_t next_put_off = 0; !pace.stop();) {
    if (next < routes.order().size()) {
      const Slot node = routes.order()[next++];
      if (graph.kind(node) >= Kind::code || follow(node, false)) put_off.push_back(node);
    } else if (next_put_off < put_off.size()) {
      follow(put_off[next_put_off++], true);
    } else {
      break;
    }
  }
  return routes;
}

}  // namespace hl
