#pragma once

#include "analysis/walk.hpp"

namespace hl {

/// The dominator tree. A dominates B if every path from the roots to B passes through A, so A's
/// subtree is what it retains: what would be freed if A became unreachable.
///
/// An ephemeron's value depends on two objects, which no tree can show. Here it counts for the key
/// alone, so a subtree may be less than what its top retains. `Analysis::retained` is exact.
class Dominators {
 public:
  Dominators(const Graph& graph, Budget& budget);

  bool is_reachable(Ref object) const { return number_[object] != unreached; }

  /// The nearest dominator of a reachable object.
  Ref parent(Ref object) const { return order_[parents_[number_[object]]]; }

  Amount retained(Ref node) const {
    return is_reachable(node) ? retained_[number_[node]] : Amount{};
  }

  /// The roots and then the reachable objects, each after its dominators.
  const Table<Ref>& order() const { return order_; }

  std::size_t referrer_count(Ref object) const {
    return referrers_.of(Ref{number_[object]}).size();
  }

  /// The reachable nodes that point at a reachable object, once for each reference.
  template <class Visit>
  void for_each_referrer(Ref object, Visit&& visit) const {
    for (const Ref number : referrers_.of(Ref{number_[object]})) visit(order_[index(number)]);
  }

 private:
  // Inside, a node goes by its number in a depth-first search.
  using Number = std::uint32_t;
  static constexpr Number unreached = ~Number{0};

  Table<Number> number_depth_first(const Graph& graph, Budget& budget);
  void find_parents(const Table<Number>& search_parents, Budget& budget);

  PerNode<Number> number_;
  Table<Ref> order_;
  NodeLists referrers_;
  Table<Number> parents_;
  Table<Amount> retained_;
};

}  // namespace hl
