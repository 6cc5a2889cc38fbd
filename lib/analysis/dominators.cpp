#include "analysis/dominators.hpp"

// Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph" (1979), the simple
// version. Nothing here recurses, since a list can be millions deep.

namespace hl {

Dominators::Dominators(const Graph& graph, Budget& budget) : number_(graph.end(), unreached) {
  const Table<Number> search_parents = number_depth_first(graph, budget);
  if (failed(budget.error())) return;
  find_parents(search_parents, budget);
  if (failed(budget.error())) return;

  retained_.assign(order_.size(), {});
  for (std::size_t node = order_.size() - 1; node > 0; --node) {
    retained_[node] += {1, graph.size(order_[node])};
    retained_[parents_[node]] += retained_[node];
  }
}

/// Also collects the referrers. Gives each node's parent in the search.
Table<Dominators::Number> Dominators::number_depth_first(const Graph& graph, Budget& budget) {
  Walk walk(graph, Walk::Edges::as_stored);
  std::optional<Walk> reachable;
  if (graph.has_ephemerons())
    walk.judge_of_ephemerons = &reachable.emplace(find_reachable(graph, budget));
  const auto counts = [&](Edge edge) {
    const Ephemeron* pair = graph.ephemeron(edge);
    return pair == nullptr || pair->key == edge.from;
  };

  struct Reference {
    Number from;
    Number to;
  };
  Table<Reference> references;
  Table<Number> search_parents;
  const auto add_node = [&](Ref node, Number parent) {
    number_[node] = static_cast<Number>(order_.size());
    order_.push_back(node);
    search_parents.push_back(parent);
  };
  add_node(Graph::roots, 0);
  walk.depth_first(budget, counts, [&](Edge edge, bool is_new) {
    const Ref target = graph.target(edge);
    if (is_new) add_node(target, number_[edge.from]);
    references.push_back({number_[edge.from], number_[target]});
  });

  referrers_ = NodeLists(Ref{static_cast<Number>(order_.size())}, [&](auto&& add) {
    for (const Reference reference : references) add(Ref{reference.to}, Ref{reference.from});
  });
  return search_parents;
}

void Dominators::find_parents(const Table<Number>& search_parents, Budget& budget) {
  const auto count = static_cast<Number>(order_.size());
  struct Node {
    Number semi;      // the earliest node with a path here through later nodes only
    Number ancestor;  // in the forest of nodes done so far, with paths compressed
    Number best;      // the node of least `semi` on the way to `ancestor`
    Number waiting;   // the first of the nodes whose `semi` is this one; 0 ends the list
    Number next_waiting;
  };
  Table<Node> nodes;
  nodes.reset(count);
  for (Number at = 0; at < count; ++at) nodes[at] = {at, search_parents[at], at, 0, 0};
  parents_.assign(count, 0);

  // The node of least `semi` between `start` and the first ancestor numbered below `done`.
  Table<Number> path;
  const auto best_above = [&](Number start, Number done) {
    for (Number at = start; nodes[at].ancestor >= done; at = nodes[at].ancestor) path.push_back(at);
    for (; !path.empty(); path.pop_back()) {
      Node& node = nodes[path.back()];
      const Node& above = nodes[node.ancestor];
      if (nodes[above.best].semi < nodes[node.best].semi) node.best = above.best;
      node.ancestor = above.ancestor;
    }
    return nodes[start].best;
  };

  for (Number at = count - 1; at > 0; --at) {
    if (budget.stop()) return;
    Number semi = at;
    for (const Ref referrer : referrers_.of(Ref{at})) {
      const Number from = index(referrer);
      semi = std::min(semi, from <= at ? from : nodes[best_above(from, at + 1)].semi);
    }
    nodes[at].semi = semi;
    nodes[at].next_waiting = std::exchange(nodes[semi].waiting, at);

    const Number parent = search_parents[at];
    for (Number waiter = std::exchange(nodes[parent].waiting, 0); waiter != 0;
         waiter = nodes[waiter].next_waiting) {
      const Number best = best_above(waiter, at);
      parents_[waiter] = nodes[best].semi < parent ? best : parent;
    }
  }
  for (Number at = 1; at < count; ++at) {
    if (parents_[at] != nodes[at].semi) parents_[at] = parents_[parents_[at]];
  }
}

}  // namespace hl
