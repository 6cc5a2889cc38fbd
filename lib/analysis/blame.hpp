#pragma once

#include <vector>

#include "analysis/dominators.hpp"

namespace hl {

/// The dominator tree, with a weight for each subtree: the bytes that could be a leak. The
/// runtime's code, and whatever an earlier snapshot already had, are excused and weigh nothing.
class Blame {
 public:
  Blame(const Graph& graph, const Dominators& dominators);

  Bytes own(Ref node) const { return excused_[node] ? 0 : graph_.size(node); }
  bool is_excused(Ref node) const { return excused_[node]; }
  Bytes weight(Ref node) const { return weights_[node]; }
  std::span<const Ref> children(Ref node) const { return children_.of(node); }

  /// Null for a leaf.
  Ref heaviest_child(Ref node) const { return heaviest_[node]; }

  /// In a linked structure the heaviest child is the next link, and this is what a link carries.
  Ref second_heaviest_child(Ref node) const {
    Ref second = Ref::null;
    for (const Ref child : children(node)) {
      if (child == heaviest_[node] || weight(child) == 0) continue;
      if (second == Ref::null || weight(child) > weight(second)) second = child;
    }
    return second;
  }

  template <class Visit>
  void for_each_in_subtrees(std::span<const Ref> tops, Visit&& visit) const {
    std::vector<Ref> stack(tops.begin(), tops.end());
    while (!stack.empty()) {
      const Ref node = stack.back();
      stack.pop_back();
      visit(node);
      stack.insert(stack.end(), children(node).begin(), children(node).end());
    }
  }

 private:
  const Graph& graph_;
  PerNode<bool> excused_;
  PerNode<Bytes> weights_;
  PerNode<Ref> heaviest_;
  NodeLists children_;
};

}  // namespace hl
