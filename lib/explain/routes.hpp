#pragma once

#include <algorithm>
#include <vector>

#include "explain/graph.hpp"
#include "gc/meter.hpp"

namespace hl {

/// A forest of paths: for each object, the edge by which a search first reached it.
class Routes {
 public:
  explicit Routes(const Graph& graph) : arrivals_(graph.end(), {Graph::roots, unreached}) {}

  bool has(Slot node) const { return arrivals_[node].position != unreached; }
  bool is_start(Slot node) const { return arrivals_[node].position >= start; }
  Edge arrival(Slot node) const { return arrivals_[node]; }
  Slot parent(Slot node) const { return arrivals_[node].from; }

  /// Every node with a route, each after its parent.
  const Table<Slot>& order() const { return order_; }

  void add_start(Slot node) { add(node, {Graph::roots, start}); }
  void add(Slot node, Edge edge) {
    arrivals_[node] = edge;
    order_.push_back(node);
  }

  /// The edges from the route's start to `node`.
  std::vector<Edge> path_to(Slot node) const {
    std::vector<Edge> path;
    for (; !is_start(node); node = parent(node)) path.push_back(arrivals_[node]);
    std::ranges::reverse(path);
    return path;
  }

 private:
  static constexpr Position unreached = ~Position{0};
  static constexpr Position start = unreached - 1;

  PerNode<Edge> arrivals_;
  Table<Slot> order_;
};

/// Routes to the reachable objects of a snapshot. They use the program's own references wherever
/// they can, however much shorter a way through the runtime's internals would be.
Routes routes_in_program_terms(const Graph& graph, Pace& pace);

}  // namespace hl
