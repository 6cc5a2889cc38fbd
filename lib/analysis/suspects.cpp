#include "analysis/suspects.hpp"

#include <map>
#include <set>

namespace hl {

namespace {

/// How much is too much. An idle Node process holds about 4 MB, with piles of its own of up to 300
/// objects and 200 kB.
struct Thresholds {
  Bytes pile_bytes;
  std::size_t pile_count;
  Bytes single_bytes;
  Bytes few_objects_bytes;  // for a pile of under `many_objects`
};
constexpr std::uint64_t many_objects = 1000;

Thresholds thresholds_for(const Graph& graph, const Blame& blame) {
  const Bytes total = blame.weight(Graph::roots);
  if (!graph.is_imported()) return {std::max<Bytes>(total / 10, 1), 5, 1024, 0};
  if (graph.origin.has_earlier) return {std::max<Bytes>(total / 50, 20'000), 10, 200'000, 50'000};
  return {std::max<Bytes>(total / 50, 60'000), 10, 1'000'000, 400'000};
}

/// Walks down the dominator tree through everything heavy, until it meets a pile.
class Finder {
 public:
  Finder(const Graph& graph, const Dominators& dominators, const Blame& blame, const Walk& routes)
      : graph_(graph), blame_(blame), routes_(routes), holders_(graph.end(), Graph::roots) {
    // In a doubly linked list no node dominates the next. They share the holder of the first.
    for (const Ref node : routes.order()) {
      if (!dominators.is_reachable(node)) break;
      const Ref from = routes.parent(node);
      const bool peers = from != Graph::roots && graph.label(from) == graph.label(node) &&
                         dominators.parent(from) == dominators.parent(node) &&
                         graph.edges(from).size() < widest_list_node && points_at(node, from);
      holders_[node] = peers ? holders_[from] : from;
    }
  }

  std::vector<Suspect> run(Budget& budget) {
    while (!heavy_.empty() && !budget.stop(1 + blame_.children(heavy_.back()).size())) {
      const Ref node = heavy_.back();
      heavy_.pop_back();
      if (!find_linked(node, budget)) examine_children(node);
    }
    std::multimap<Bytes, Suspect, std::greater<>> by_size;
    for (Suspect& suspect : suspects_) by_size.emplace(suspect.bytes, std::move(suspect));
    suspects_.clear();
    for (auto& [bytes, suspect] : by_size) suspects_.push_back(std::move(suspect));
    std::set<Ref> seen;
    std::erase_if(suspects_, [&](const Suspect& pile) {
      if (pile.bytes < limits_.few_objects_bytes && pile.count < many_objects) return true;
      // A large table of references most likely indexes a pile that is already a suspect.
      const bool is_index = pile.shape == Suspect::Shape::large && !seen.empty() &&
                            (graph_.edges(pile.tops.front()).size() >= many_objects ||
                             is_labelled(pile.object, "WeakMap"));
      // A cache's keys and its values can be two piles, but they are one leak.
      return is_index || !seen.insert(pile.object).second;
    });
    return std::move(suspects_);
  }

 private:
  static constexpr std::size_t widest_list_node = 64;
  static constexpr int steps_examined = 24;
  static constexpr int repeats_needed = 4;
  static constexpr Bytes outlier_factor = 10;

  bool points_at(Ref from, Ref to) const {
    return std::ranges::find(graph_.edges(from), to, &Field::target) != graph_.edges(from).end();
  }

  bool is_labelled(Ref node, std::string_view label) const {
    return graph_.is_imported() && graph_.label(node) == graph_.heap.names.find(label);
  }

  bool is_heavy(Ref node) const { return blame_.weight(node) >= limits_.pile_bytes; }

  Ref visible_owner(Ref node) const {
    while (!graph_.is_visible(node) && !routes_.is_start(node) && node != Graph::roots) {
      node = routes_.parent(node);
    }
    return node;
  }

  Name link_to_heaviest(Ref node) const {
    const Ref child = blame_.heaviest_child(node);
    const bool direct = child != Ref::null && routes_.parent(child) == node;
    return direct ? graph_.field(routes_.arrival(child)).name() : Name::none;
  }

  /// A structure is recursive if the same kind of object with the same link keeps coming back.
  bool find_linked(Ref top, Budget& budget) {
    // Of the runtime's own structures, only its lists matter: a promise's reactions, for one.
    const bool is_runtimes_list = graph_.kind(top) == Origin::Kind::helper;
    if (!graph_.is_visible(top) && !is_runtimes_list) return false;
    const Name label = graph_.label(top);
    const Name link = link_to_heaviest(top);
    const auto has_link = [&](Ref node) {
      return graph_.label(node) == label &&
             std::ranges::any_of(graph_.edges(node), [&](Field f) { return f.name() == link; });
    };
    int repeats = 0;
    Ref node = top;
    for (int step = 0; step < steps_examined && node != Ref::null; ++step) {
      repeats += has_link(node) ? 1 : 0;
      node = blame_.heaviest_child(node);
    }
    if (link == Name::none || repeats < repeats_needed) return false;

    // V8 calls every literal an Object, so there the link has to tell the nodes from their
    // contents.
    const bool generic = is_runtimes_list || is_labelled(top, "Object");
    std::uint64_t count = 0;
    blame_.for_each_in_subtrees({&top, 1}, [&](Ref part) {
      budget.stop();
      count += !blame_.is_excused(part) && (generic ? has_link(part) : graph_.label(part) == label);
    });
    if (count < limits_.pile_count) return false;
    Suspect chain{Suspect::Shape::linked, top, top, {top}, top, count, blame_.weight(top)};
    if (is_runtimes_list) {
      chain.shape = Suspect::Shape::collection;
      chain.object = chain.holder = visible_owner(top);
      chain.example = blame_.second_heaviest_child(top);
      if (!graph_.is_visible(chain.object) || !graph_.is_visible(chain.example)) return false;
    }
    suspects_.push_back(std::move(chain));
    return true;
  }

  /// Takes the few that dwarf the rest out of a group. They are examined on their own.
  void remove_outliers(std::vector<Ref>& group) const {
    if (std::ranges::none_of(group, [&](Ref member) { return is_heavy(member); })) return;
    std::vector<Bytes> weights;
    weights.reserve(group.size());
    for (const Ref member : group) weights.push_back(blame_.weight(member));
    const auto median = weights.begin() + static_cast<std::ptrdiff_t>(weights.size() / 2);
    std::nth_element(weights.begin(), median, weights.end());
    std::erase_if(group, [&](Ref member) {
      return is_heavy(member) && blame_.weight(member) > outlier_factor * *median;
    });
  }

  void add_to_pile(Suspect& pile, Bytes& heaviest_group, const std::vector<Ref>& group) const {
    Bytes bytes = 0;
    for (const Ref member : group) bytes += blame_.weight(member);
    pile.bytes += bytes;
    pile.tops.insert(pile.tops.end(), group.begin(), group.end());
    // A Map's keys may outweigh its values, but a value makes the more telling example.
    const Bytes rank = graph_.kind(group.front()) == Origin::Kind::value ? bytes / 4 : bytes;
    if (rank < heaviest_group) return;
    heaviest_group = rank;
    pile.example = group[group.size() / 2];
    pile.count = group.size();
  }

  bool is_runtimes_own(Ref holder, Ref member) const {
    const Origin::Kind kind = graph_.kind(holder);
    if (!graph_.is_imported() || kind < Origin::Kind::helper) return false;
    return graph_.kind(member) != Origin::Kind::object;
  }

  void examine_children(Ref parent) {
    std::map<Ref, std::map<Name, std::vector<Ref>>> by_holder;
    const std::span<const Ref> children = blame_.children(parent);
    // Too few for a pile, as along a list, need no sorting into groups.
    for (const Ref child :
         children.first(children.size() < limits_.pile_count ? 0 : children.size())) {
      const bool counts = blame_.weight(child) != 0 && graph_.kind(child) < Origin::Kind::code;
      if (counts && !is_runtimes_own(holders_[child], child)) {
        by_holder[holders_[child]][graph_.label(child)].push_back(child);
      }
    }

    std::vector<Ref> piled;
    for (auto& [holder, groups] : by_holder) {
      Suspect pile{Suspect::Shape::collection, visible_owner(holder), holder, {}, {}, 0, 0};
      Bytes heaviest_group = 0;
      for (auto& [label, group] : groups) {
        remove_outliers(group);
        if (group.size() >= limits_.pile_count) add_to_pile(pile, heaviest_group, group);
      }
      if (pile.bytes < limits_.pile_bytes) continue;
      if (!graph_.is_visible(pile.object)) pile.object = pile.tops.front();
      std::ranges::copy_if(pile.tops, back_inserter(piled), [&](Ref top) { return is_heavy(top); });
      owners_.push_back(pile.object);
      suspects_.push_back(std::move(pile));
    }

    for (const Ref child : blame_.children(parent)) {
      if (is_heavy(child) && std::ranges::find(piled, child) == piled.end())
        heavy_.push_back(child);
    }
    find_large(parent);
  }

  void find_large(Ref node) {
    if (blame_.own(node) < std::max(limits_.single_bytes, limits_.pile_bytes)) return;
    const Ref owner = visible_owner(node);
    // The storage of a collection that is already a suspect is not reported again.
    if (!graph_.is_visible(owner) || std::ranges::find(owners_, owner) != owners_.end()) return;
    owners_.push_back(owner);
    suspects_.push_back({Suspect::Shape::large, owner, owner, {node}, owner, 1, blame_.own(node)});
  }

  const Graph& graph_;
  const Blame& blame_;
  const Walk& routes_;
  const Thresholds limits_ = thresholds_for(graph_, blame_);
  PerNode<Ref> holders_;
  std::vector<Ref> heavy_{Graph::roots};
  std::vector<Ref> owners_;
  std::vector<Suspect> suspects_;
};

}  // namespace

std::vector<Suspect> find_suspects(const Graph& graph, const Dominators& dominators,
                                   const Blame& blame, const Walk& routes, Budget& budget) {
  return Finder(graph, dominators, blame, routes).run(budget);
}

}  // namespace hl
