#pragma once

#include <vector>

#include "explain/dominators.hpp"

namespace hl {

/// The dominator tree, weighed by the bytes that could be the program's fault: not the runtime's
/// code, and not what an earlier snapshot already had.
class Blame {
 public:
  Blame(const Graph& graph, const Dominators& dominators);

  Bytes own(Slot node) const { return excused_[node] ? 0 : graph_.size(node); }
  bool is_excused(Slot node) const { return excused_[node]; }
  Bytes weight(Slot node) const { return weights_[node]; }
  std::span<const Slot> children(Slot node) const { return children_.of(node); }

  /// Null for a leaf.
  Slot heaviest_child(Slot node) const { return heaviest_[node]; }

  /// In a linked structure the heaviest child is the next link, and this is what a link carries.
  Slot second_heaviest_child(Slot node) const {
    Slot second = Slot::null;
    for (const Slot child : children(node)) {
      if (child == heaviest_[node] || weight(child) == 0) continue;
      if (second == Slot::null || weight(child) > weight(second)) second = child;
    }
    return second;
  }

  template <class Visit>
  void for_each_in_subtrees(std::span<const Slot> tops, Visit&& visit) const {
    std::vector<Slot> stack(tops.begin(), tops.end());
    while (!stack.empty()) {
      const Slot node = stack.back();
      stack.pop_back();
      visit(node);
      stack.insert(stack.end(), children(node).begin(), children(node).end());
    }
  }

 private:
  const Graph& graph_;
  PerNode<bool> excused_;
  PerNode<Bytes> weights_;
  PerNode<Slot> heaviest_;
  NodeLists children_;
};

}  // namespace hl
