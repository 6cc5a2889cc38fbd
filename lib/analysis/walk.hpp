#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "analysis/graph.hpp"
#include "support/meter.hpp"

namespace hl {

/// A search for what is reachable. It notes the edge by which it first found each object, and so
/// builds a forest of paths. It can be given more starts and then go on.
///
/// `follows(edge)` may refuse an edge. `meets(edge, is_new)` is told of each edge that is followed.
class Walk {
 public:
  /// The order in which a node's edges are taken: the one that users see, or the quickest.
  enum class Edges : std::uint8_t { in_visit_order, as_stored };

  struct Default {
    bool operator()(auto... /*anything*/) const { return true; }
  };

  Walk(const Graph& graph, Edges order) : graph_(&graph), edge_order_(order) {}

  /// Whether an ephemeron's ends are alive is judged by this walk unless another is given.
  const Walk* judge_of_ephemerons = nullptr;

  bool has(Ref node) const { return arrivals_[node].position != unreached; }
  bool is_start(Ref node) const { return arrivals_[node].position >= start; }
  Edge arrival(Ref node) const { return arrivals_[node]; }
  Ref parent(Ref node) const { return arrivals_[node].from; }

  /// The objects found, in that order.
  const Table<Ref>& order() const { return order_; }

  /// The edges from its start to `node`.
  std::vector<Edge> path_to(Ref node) const {
    std::vector<Edge> path;
    for (; !is_start(node); node = parent(node)) path.push_back(arrivals_[node]);
    std::ranges::reverse(path);
    return path;
  }

  void add_start(Ref node) {
    if (!has(node)) add(node, {Graph::roots, start});
  }

  /// Forgets all but the first `count` objects found, which must have been scanned.
  void rewind(std::size_t count) {
    for (; order_.size() > count; order_.pop_back()) arrivals_[order_.back()].position = unreached;
    scanned_ = count;
  }

  /// Tells whether the edge found a new object.
  template <class Follows = Default, class Meets = Default>
  bool follow(Edge edge, Follows follows = {}, Meets meets = {}) {
    return follow(edge, graph_->target(edge), follows, meets);
  }

  /// Follows the edges of one node, such as the roots.
  template <class Follows = Default, class Meets = Default>
  void scan(Ref from, Follows follows = {}, Meets meets = {}) {
    for_each_edge<Meets>(from,
                         [&](Edge edge, Ref target) { follow(edge, target, follows, meets); });
  }

  /// Scans the objects found, oldest first, until none is left. `scans(object)` comes before each.
  template <class Follows = Default, class Meets = Default, class Scans = Default>
  void breadth_first(Budget& budget, Follows follows = {}, Meets meets = {}, Scans scans = {}) {
    while (scanned_ < order_.size() && pay_for(order_[scanned_], budget)) {
      const Ref object = order_[scanned_++];
      scans(object);
      scan(object, follows, meets);
    }
  }

  /// Goes from the roots as a recursive marker would. The stack is explicit because a long list
  /// would overflow the real one.
  template <class Follows = Default, class Meets = Default>
  void depth_first(Budget& budget, Follows follows = {}, Meets meets = {}) {
    Table<Edge> stack;
    const auto enter = [&](Ref node) {
      const std::size_t below = stack.size();
      for_each_edge<Meets>(node, [&](Edge edge, Ref /*target*/) { stack.push_back(edge); });
      std::reverse(stack.begin() + below, stack.end());
      return pay_for(node, budget);
    };
    for (bool paid = enter(Graph::roots); paid && !stack.empty();) {
      const Edge edge = stack.back();
      stack.pop_back();
      if (follow(edge, follows, meets)) paid = enter(order_.back());
    }
  }

 private:
  static constexpr Position unreached = ~Position{0};
  static constexpr Position start = unreached - 1;

  bool pay_for(Ref node, Budget& budget) const {
    return !budget.stop(1 + graph_->edges(node).size() / 4);
  }

  void add(Ref node, Edge edge) {
    arrivals_[node] = edge;
    order_.push_back(node);
  }

  template <class Follows, class Meets>
  bool follow(Edge edge, Ref target, Follows& follows, Meets& meets) {
    if (const Ephemeron* pair = graph_->ephemeron(edge)) {
      const Walk& alive = judge_of_ephemerons != nullptr ? *judge_of_ephemerons : *this;
      if (!alive.has(pair->table) || !alive.has(pair->key)) return false;
    }
    if (!follows(edge)) return false;
    const bool is_new = !has(target);
    if (is_new) add(target, edge);
    meets(edge, is_new);
    return is_new;
  }

  template <class Meets, class Visit>
  void for_each_edge(Ref from, Visit&& visit) {
    const std::span<const Field> fields = graph_->edges(from);
    to_sort_.clear();
    for (Position at = 0; at < fields.size(); ++at) {
      const Ref target = fields[at].target();
      // An edge to an object that is already found matters only to `meets`.
      if (target == Ref::null || (std::is_same_v<Meets, Default> && has(target))) continue;
      edge_order_ == Edges::as_stored ? visit(Edge{from, at}, target)
                                      : to_sort_.push_back({from, at});
    }
    if (to_sort_.size() > 1) graph_->sort_in_visit_order(to_sort_);
    for (const Edge edge : to_sort_) visit(edge, fields[edge.position].target());
  }

  const Graph* graph_;
  Edges edge_order_;
  PerNode<Edge> arrivals_{graph_->end(), {Graph::roots, unreached}};
  Table<Ref> order_;
  std::size_t scanned_ = 0;
  std::vector<Edge> to_sort_;
};

/// What the roots reach by the edges that `follows` allows.
template <class Follows = Walk::Default>
Walk find_reachable(const Graph& graph, Budget& budget, Follows follows = {}) {
  Walk walk(graph, Walk::Edges::as_stored);
  walk.scan(Graph::roots, follows);
  walk.breadth_first(budget, follows);
  return walk;
}

}  // namespace hl
