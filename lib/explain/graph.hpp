#pragma once

#include <map>
#include <span>
#include <vector>

#include "heap/heap.hpp"
#include "heap/origin.hpp"

namespace hl {

/// One reference: an edge of the graph.
struct Edge {
  Slot from;
  Position position;
};

/// A value for each node of the graph.
template <class T>
class PerNode {
 public:
  PerNode() = default;
  PerNode(Slot end, T initial) { values_.assign(index(end), initial); }

  T& operator[](Slot node) { return values_[index(node)]; }
  const T& operator[](Slot node) const { return values_[index(node)]; }

 private:
  Table<T> values_;
};

/// Lists of nodes, one for each node, in a single array.
class NodeLists {
 public:
  NodeLists() = default;

  /// `for_each_pair(add)` must call `add(owner, member)` for the same pairs both times it is used.
  template <class ForEachPair>
  NodeLists(Slot end, ForEachPair&& for_each_pair) : starts_(end + 1, 0) {
    for_each_pair([&](Slot owner, Slot /*member*/) { ++starts_[owner]; });
    for (Slot node = Slot::first; node <= end; ++node) starts_[node] += starts_[node - 1];
    members_.reset(starts_[end]);
    for_each_pair([&](Slot owner, Slot member) { members_[--starts_[owner]] = member; });
  }

  std::span<const Slot> of(Slot owner) const {
    return {members_.begin() + starts_[owner], members_.begin() + starts_[owner + 1]};
  }

 private:
  PerNode<std::uint32_t> starts_;
  Table<Slot> members_;
};

/// A heap seen as a graph with one start. Slot 0, which holds no object, stands for the roots: its
/// edges are all the variables, in visit order.
class Graph {
 public:
  static constexpr Slot roots = Slot::null;

  Graph(const Heap& viewed, const Origin& its_origin);

  const Heap& heap;
  const Origin& origin;

  Slot end() const { return heap.objects.end(); }
  Id id(Slot node) const { return heap.objects.id(node); }
  Bytes size(Slot node) const { return heap.objects.size(node); }
  Name label(Slot node) const { return heap.objects.label(node); }

  /// Vacant positions are included. Their target is null.
  std::span<const Field> edges(Slot from) const {
    return from == roots ? std::span<const Field>(variables_) : heap.objects.fields(from).all();
  }
  const Field& field(Edge edge) const { return edges(edge.from)[edge.position]; }
  std::string_view name(Edge edge) const { return heap.names.text(field(edge).name()); }
  Owner owner(Edge edge) const {
    return edge.from == roots ? Owner(scopes_[edge.position]) : Owner(edge.from);
  }

  /// The positions of the edges from one node to another. The first call for each `from` sorts its
  /// edges, so this is for nodes that have many.
  std::span<const Position> positions_between(Slot from, Slot to) const;

  bool is_imported() const { return !origin.empty(); }

  /// In a lab, everything is a plain object and every reference a property.
  Origin::Kind kind(Slot node) const {
    if (node == roots) return Origin::Kind::root;
    const Origin::Node* imported = origin.node(id(node));
    return imported != nullptr ? imported->kind : Origin::Kind::object;
  }
  Origin::Link link(Edge edge) const {
    if (edge.from != roots) return origin.link(id(edge.from), edge.position);
    return is_imported() ? Origin::Link::internal : Origin::Link::variable;
  }

  /// Whether the runtime drops this node's references by itself: the stack's, or compiled code's.
  bool is_fleeting(Slot node) const {
    if (kind(node) == Origin::Kind::code) return true;
    return kind(node) == Origin::Kind::root &&
           std::ranges::binary_search(origin.fleeting_roots, id(node));
  }

  /// Whether the program's author would know of this object.
  bool is_visible(Slot node) const { return kind(node) <= Origin::Kind::value; }

 private:
  std::vector<Field> variables_;
  std::vector<Scope> scopes_;
  mutable std::map<Slot, std::vector<Position>> by_target_;
};

}  // namespace hl
