#include "analysis/program_paths.hpp"

namespace hl {

namespace {

using Kind = Origin::Kind;

bool is_global_object(const Graph& graph, Ref node) {
  if (graph.kind(node) != Kind::object || graph.label(node) == Name::none) return false;
  const std::string_view label = graph.heap.names.text(graph.label(node));
  return label == "global" || label.starts_with("global (global*") || label.starts_with("Window");
}

/// The global object is two steps from the roots, or three in newer versions of V8.
void start_at_globals(const Graph& graph, Walk& walk, Ref node, int steps_left) {
  if (is_global_object(graph, node)) walk.add_start(node);
  if (steps_left == 0 || graph.kind(node) != Kind::root) return;
  for (const Field& field : graph.edges(node)) {
    if (field.target() != Ref::null) start_at_globals(graph, walk, field.target(), steps_left - 1);
  }
}

}  // namespace

Walk find_program_paths(const Graph& graph, Budget& budget) {
  Walk walk(graph, Walk::Edges::as_stored);
  start_at_globals(graph, walk, Graph::roots, 3);

  // The runtime's own edges are followed only when the program's have run out.
  std::vector<Ref> put_off{Graph::roots};
  const Name prototype = graph.heap.names.find("__proto__");
  const auto is_programs = [&](Edge edge) {
    const Field& field = graph.field(edge);
    const Kind kind = graph.kind(field.target());
    if (graph.kind(edge.from) < Kind::code && kind != Kind::mirror && kind < Kind::code &&
        field.name() != prototype) {
      return true;
    }
    if (put_off.back() != edge.from) put_off.push_back(edge.from);
    return false;
  };
  walk.breadth_first(budget, is_programs);
  for (std::size_t next = 0; next < put_off.size() && !budget.stop(); ++next) {
    walk.scan(put_off[next]);
    walk.breadth_first(budget, is_programs);
  }
  return walk;
}

}  // namespace hl
