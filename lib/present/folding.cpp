#include "present/folding.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <ranges>

// Folding works down a spanning forest, each parent before its children. The middle of a long list
// shares a box, as do all but the first few of many siblings, and what hangs from a shared box
// shares too. Only objects that would be drawn alike share, until the picture is full.

namespace hl {

namespace {

constexpr std::uint32_t siblings_shown = 2;
constexpr std::uint32_t no_box = ~std::uint32_t{0};

/// Breadth first from the roots, then from unreferenced garbage, then from what cycles remain.
Walk spanning_forest(const Graph& graph, Budget& budget) {
  PerNode<bool> referenced(graph.end(), false);
  for (Ref from = Ref::first; from < graph.end(); ++from) {
    for (const Field& field : graph.edges(from)) referenced[field.target()] = true;
  }
  Walk forest(graph, Walk::Edges::as_stored);
  const auto grow_from = [&](Ref start) {
    if (forest.has(start)) return;
    forest.add_start(start);
    forest.breadth_first(budget);
  };
  forest.scan(Graph::roots);
  forest.breadth_first(budget);
  for (Ref object = Ref::first; object < graph.end(); ++object) {
    if (!referenced[object]) grow_from(object);
  }
  for (Ref object = Ref::first; object < graph.end(); ++object) grow_from(object);
  return forest;
}

class Folder {
 public:
  Folder(const Graph& graph, const Reasons& reasons, const Aliases& aliases,
         std::span<const Ref> path, FoldingRules rules)
      : graph_(graph), reasons_(reasons), aliases_(aliases), rules_(rules) {
    for (const Ref object : path) on_path_[object] = true;
    if (!path.empty()) subject_ = path.back();
  }

  Folding run(const Walk& forest) && {
    const std::span<const Ref> order = forest.order();
    for (const Ref object : order) ++children_[forest.parent(object)];
    for (const Ref object : order) {
      looks_[object] = look(object);
      const Ref parent = forest.parent(object);
      if (may_crowd(parent) && !stands_out(object))
        ++families_[{index(parent), looks_[object]}].size;
      if (parent != Graph::roots && looks_[parent] == looks_[object] && !stands_out(object))
        ++like_children_[parent];
    }
    measure_lists(forest, order);
    for (const Ref object : order) folding_.box_of[object] = place(object, forest.parent(object));
    return std::move(folding_);
  }

 private:
  /// Equal for objects that are drawn alike but for their ids and sizes.
  using Look = std::uint64_t;
  using Key = std::pair<std::uint32_t, Look>;

  /// The children of one parent that look alike.
  struct Family {
    std::uint32_t size = 0;
    std::uint32_t placed = 0;
  };
  /// An object's place in a list of objects that look alike.
  struct Link {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
  };

  Look rough_look(Ref object) const {
    return Look{graph_.heap.is_young(object)} << 2 |
           Look{reasons_.of(object) == Reason::reachable} << 1 | Look{on_path_[object]};
  }

  Look look(Ref object) const {
    const Objects& objects = graph_.heap.objects;
    const Finalizer* finalizer = objects.finalizer(object);
    const Look age = graph_.heap.is_young(object) ? objects.header(object).age : 0;
    return Look{index(objects.label(object))} << 32 | age << 16 |
           static_cast<Look>(reasons_.of(object)) << 8 |
           Look{finalizer != nullptr && !finalizer->has_run} << 3 | rough_look(object);
  }

  bool may_crowd(Ref parent) const { return children_[parent] >= rules_.fold_from; }

  bool stands_out(Ref object) const {
    return object == subject_ || !aliases_.name_of(graph_.id(object)).empty();
  }

  void measure_lists(const Walk& forest, std::span<const Ref> order) {
    for (const Ref object : order) {
      const Ref parent = forest.parent(object);
      if (parent != Graph::roots && looks_[parent] == looks_[object] && !stands_out(object) &&
          like_children_[parent] == 1) {
        links_[object].before = links_[parent].before + 1;
      }
    }
    for (const Ref object : std::views::reverse(order)) {
      const Link link = links_[object];
      if (link.before != 0) links_[forest.parent(object)].after = link.after + 1;
    }
  }

  std::uint32_t place(Ref object, Ref parent) {
    if (object == subject_) return new_box(false);
    if (stands_out(object)) return own_box(object);

    const Link link = links_[object];
    const bool in_long_list = link.before + link.after + 1 >= rules_.fold_from;
    const std::uint32_t above = parent == Graph::roots ? no_box : folding_.box_of[parent];
    if (above != no_box && is_shared_[above]) {
      if (looks_[parent] != looks_[object]) return shared_box(above, object);
      const bool ends_folded_list = in_long_list && link.after == 0 && is_list_middle_[above];
      return ends_folded_list ? own_box(object) : above;
    }
    if (in_long_list && link.before != 0 && link.after != 0) {
      const std::uint32_t middle = shared_box(above, object);
      if (middle != spare_box(object)) is_list_middle_[middle] = true;
      return middle;
    }
    if (!may_crowd(parent)) return own_box(object);
    Family& family = families_.at({index(parent), looks_[object]});
    const bool crowded = family.size >= rules_.fold_from && ++family.placed > siblings_shown;
    return crowded ? shared_box(above, object) : own_box(object);
  }

  bool is_full() const { return folding_.boxes >= rules_.most_boxes; }

  std::uint32_t new_box(bool shared) {
    is_shared_.push_back(shared);
    is_list_middle_.push_back(false);
    return folding_.boxes++;
  }

  std::uint32_t own_box(Ref object) { return is_full() ? overflow_box(object) : new_box(false); }

  std::uint32_t shared_box(std::uint32_t above, Ref object) {
    const Key key{above, looks_[object]};
    if (const auto found = shared_.find(key); found != shared_.end()) return found->second;
    return is_full() ? overflow_box(object) : shared_[key] = new_box(true);
  }

  std::uint32_t& spare_box(Ref object) { return overflow_.at(rough_look(object)); }

  std::uint32_t overflow_box(Ref object) {
    if (spare_box(object) == no_box) spare_box(object) = new_box(true);
    return spare_box(object);
  }

  const Graph& graph_;
  const Reasons& reasons_;
  const Aliases& aliases_;
  const FoldingRules rules_;
  Ref subject_ = Ref::null;
  PerNode<bool> on_path_{graph_.end(), false};
  PerNode<Look> looks_{graph_.end(), 0};
  PerNode<std::uint32_t> children_{graph_.end(), 0};
  PerNode<std::uint32_t> like_children_{graph_.end(), 0};
  PerNode<Link> links_{graph_.end(), {}};
  boost::unordered_flat_map<Key, Family> families_;
  boost::unordered_flat_map<Key, std::uint32_t> shared_;
  std::array<std::uint32_t, 8> overflow_{no_box, no_box, no_box, no_box,
                                         no_box, no_box, no_box, no_box};
  std::vector<bool> is_shared_;
  std::vector<bool> is_list_middle_;
  Folding folding_{{graph_.end(), no_box}};
};

}  // namespace

Folding fold(const Graph& graph, const Reasons& reasons, const Aliases& aliases,
             std::span<const Ref> path, FoldingRules rules, Budget& budget) {
  const Walk forest = spanning_forest(graph, budget);
  if (failed(budget.error())) return {};
  return Folder(graph, reasons, aliases, path, rules).run(forest);
}

}  // namespace hl
