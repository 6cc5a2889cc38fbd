#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <span>
#include <vector>

#include "analysis/origin.hpp"
#include "heap/heap.hpp"

namespace hl {

/// One reference: an edge of the graph.
struct Edge {
  Ref from;
  Position position;
};

/// A value for each node of the graph.
template <class T>
class PerNode {
 public:
  PerNode() = default;
  PerNode(Ref end, T initial) { values_.assign(index(end), initial); }

  T& operator[](Ref node) { return values_[index(node)]; }
  const T& operator[](Ref node) const { return values_[index(node)]; }

 private:
  Table<T> values_;
};

/// Lists of nodes, one for each node, in a single array.
class NodeLists {
 public:
  NodeLists() = default;

  /// `for_each_pair(add)` must call `add(owner, member)` for the same pairs both times it is used.
  template <class ForEachPair>
  NodeLists(Ref end, ForEachPair&& for_each_pair) : starts_(end + 1, 0) {
    for_each_pair([&](Ref owner, Ref /*member*/) { ++starts_[owner]; });
    for (Ref node = Ref::first; node <= end; ++node) starts_[node] += starts_[node - 1];
    members_.reset(starts_[end]);
    for_each_pair([&](Ref owner, Ref member) { members_[--starts_[owner]] = member; });
  }

  std::span<const Ref> of(Ref owner) const {
    return {members_.begin() + starts_[owner], members_.begin() + starts_[owner + 1]};
  }

 private:
  PerNode<std::uint32_t> starts_;
  Table<Ref> members_;
};

/// A heap seen as a graph with one start. Ref 0, which holds no object, stands for the roots: its
/// edges are all the variables, in visit order. Valid until the heap changes.
///
/// An object's edges are its fields and then its ephemerons. An ephemeron is two edges to its
/// value, from the table and from the key, and either leads there only if both ends are alive.
class Graph {
 public:
  static constexpr Ref roots = Ref::null;

  Graph(const Heap& viewed, const Origin& its_origin);

  const Heap& heap;
  const Origin& origin;

  Ref end() const { return heap.objects.end(); }
  Id id(Ref node) const { return heap.objects.id(node); }
  Bytes size(Ref node) const { return heap.objects.size(node); }
  Name label(Ref node) const { return heap.objects.label(node); }

  /// Vacant positions, weak references and scalars are included, with a null `target()`.
  std::span<const Field> edges(Ref from) const {
    if (from == roots) return variables_;
    return has_ephemerons_ ? edges_with_ephemerons(from) : heap.objects.fields(from).all();
  }
  const Field& field(Edge edge) const { return edges(edge.from)[edge.position]; }
  Ref target(Edge edge) const { return field(edge).target(); }
  /// Empty for an ephemeron.
  std::string_view name(Edge edge) const {
    return field(edge).name() != Name::none ? heap.names.text(field(edge).name()) : "";
  }
  Slot slot(Edge edge) const {
    const Ephemeron* pair = ephemeron(edge);
    return pair != nullptr ? heap.slot(*pair) : heap.slot(owner(edge), field(edge).name());
  }
  Owner owner(Edge edge) const {
    return edge.from == roots ? Owner(scopes_[edge.position]) : Owner(edge.from);
  }

  bool has_ephemerons() const { return has_ephemerons_; }
  /// Null for an ordinary reference.
  const Ephemeron* ephemeron(Edge edge) const {
    return has_ephemerons_ ? find_ephemeron(edge) : nullptr;
  }
  /// Whether this is the second of an ephemeron's two edges, for those that count it once.
  bool is_from_key(Edge edge) const {
    const Ephemeron* pair = ephemeron(edge);
    return pair != nullptr && pair->table != edge.from;
  }

  /// Keeps the graph valid after a store to one of an object's fields. Gives the work that took.
  std::size_t refresh(Ref object);

  /// Sorts some edges of one node, given by position: fields by name, then ephemerons by table and
  /// key.
  void sort_in_visit_order(std::span<Edge> some) const;
  /// The edges of a node that have a target.
  boost::container::small_vector<Edge, 4> in_visit_order(Ref from) const;

  /// The positions of the edges from one node to another. The first call for each `from` sorts its
  /// edges, so this is for nodes that have many.
  std::span<const Position> positions_between(Ref from, Ref to) const;

  bool is_imported() const { return !origin.empty(); }

  /// In a lab, everything is a plain object and every reference a property.
  Origin::Kind kind(Ref node) const {
    if (node == roots) return Origin::Kind::root;
    const Origin::Node* imported = origin.node(id(node));
    return imported != nullptr ? imported->kind : Origin::Kind::object;
  }
  Origin::Link link(Edge edge) const {
    if (edge.from != roots) return origin.link(id(edge.from), edge.position);
    return is_imported() ? Origin::Link::internal : Origin::Link::variable;
  }

  /// Whether the runtime drops this node's references by itself: the stack's, or compiled code's.
  bool is_transient(Ref node) const {
    if (kind(node) == Origin::Kind::code) return true;
    return kind(node) == Origin::Kind::root &&
           std::ranges::binary_search(origin.transient_roots, id(node));
  }

  /// Whether the program's author would know of this object.
  bool is_visible(Ref node) const { return kind(node) <= Origin::Kind::value; }

 private:
  struct Extended {
    std::vector<Field> edges;
    std::vector<Ephemeron> pairs;
  };

  std::span<const Field> edges_with_ephemerons(Ref object) const;
  const Ephemeron* find_ephemeron(Edge edge) const;

  bool has_ephemerons_ = !heap.ephemerons.empty();
  boost::unordered_flat_map<Ref, Extended> with_ephemerons_;
  std::vector<Field> variables_;
  std::vector<Scope> scopes_;
  mutable std::map<Ref, std::vector<Position>> by_target_;
};

}  // namespace hl
