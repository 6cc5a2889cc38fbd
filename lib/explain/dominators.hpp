#pragma once

#include "explain/graph.hpp"
#include "gc/meter.hpp"

namespace hl {

/// The dominator tree. A dominates B if every path from the roots to B passes through A, so A's
/// subtree is what it retains: what would be freed if A became unreachable.
class Dominators {
 public:
  Dominators(const Graph& graph, Pace& pace);

  bool is_reachable(Slot object) const { return number_[object] != unreached; }

  /// The nearest dominator of a reachable object.
  Slot parent(Slot object) const { return order_[parents_[number_[object]]]; }

  Amount retained(Slot node) const {
    return is_reachable(node) ? retained_[number_[node]] : Amount{};
  }

  /// The roots and then the reachable objects, each after its dominators.
  const Table<Slot>& order() const { return order_; }

  std::size_t referrer_count(Slot object) const {
    return referrers_.of(Slot{number_[object]}).size();
  }

  /// The reachable nodes that point at a reachable object, once for each reference.
  template <class Visit>
  void for_each_referrer(Slot object, Visit&& visit) const {
    for (const Slot number : referrers_.of(Slot{number_[object]})) visit(order_[index(number)]);
  }

 private:
  // Inside, a node goes by its number in a depth-first search.
  using Number = std::uint32_t;
  static constexpr Number unreached = ~Number{0};

  Table<Number> number_depth_first(const Graph& graph, Pace& pace);
  void find_parents(const Table<Number>& search_parents, Pace& pace);

  PerNode<Number> number_;
  Table<Slot> order_;
  NodeLists referrers_;
  Table<Number> parents_;
  Table<Amount> retained_;
};

}  // namespace hl
