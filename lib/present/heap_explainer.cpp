#include "present/heap_explainer.hpp"

#include <ranges>
#include <set>

#include "present/slot_text.hpp"

namespace hl {

constexpr std::size_t most_listed = 12;

std::span<const Field> HeapExplainer::edges(Ref from) const {
  const std::span<const Field> all = analysis_.graph.edges(from);
  return budget_.stop(1 + all.size() / 4) ? std::span<const Field>() : all;
}

std::string HeapExplainer::show(Edge edge) const {
  if (const Ephemeron* pair = analysis_.graph.ephemeron(edge)) {
    return show(edge.from) + (analysis_.graph.is_from_key(edge)
                                  ? "'s entry in " + show(pair->table)
                                  : "'s entry for " + show(pair->key));
  }
  return show_slot(analysis_.graph.slot(edge), SlotStyle::brief, heap().names, names_);
}

std::string HeapExplainer::show_path(std::span<const Edge> path, Ref end) const {
  constexpr std::size_t most_shown = 6;
  std::string words;
  for (const Edge edge : path.first(std::min(path.size(), most_shown)))
    words += show(edge) + " -> ";
  return words + (path.size() > most_shown ? "... -> " : "") + show(end);
}

std::string HeapExplainer::why_kept(Ref object, std::optional<Collection> kind) {
  const Reasons* reasons = analysis_.reasons(budget_);
  if (reasons == nullptr) return {};
  const std::vector<Edge> path = reasons->routes().path_to(object);
  budget_.stop(path.size());
  if (reasons->of(object) == Reason::reachable)
    return "it is reachable: " + show_path(path, object);
  if (!kind) return "garbage stays in the heap until a collection frees it";

  if (kind == Collection::minor) {
    if (!heap().is_young(object)) return "it is old, and a minor frees only young objects";
    for (const Edge& edge : std::views::reverse(path)) {
      if (heap().is_young(edge.from)) continue;
      if (analysis_.graph.ephemeron(edge) != nullptr) {
        return show(edge) + " leads to it, and a minor counts old objects as marked, dead or not";
      }
      const bool directly = &edge == &path.back();
      return "the dead old object " + show(edge.from) +
             (directly ? " still points at it" : " still leads to it") + ", and a minor keeps it";
    }
  }
  if (path.empty()) return "its finalizer has yet to run, so this collection only finalizes it";
  return show(path.front().from) +
         " is about to be finalized, which keeps all it reaches: " + show_path(path, object);
}

std::string HeapExplainer::why_freed(Ref object, Collection kind) {
  std::string words =
      kind == Collection::minor ? "no root or old object leads to it" : "no root leads to it";
  const Ref first = kind == Collection::minor ? heap().first_young : Ref::first;
  for (Ref from = first; from < heap().objects.end() && !failed(budget_.error()); ++from) {
    if (from == object || std::ranges::count(fields(from), object, &Field::target) == 0) continue;
    words += " (" + show(from) + " points at it, but is garbage itself)";
    break;
  }
  if (heap().uses_weakness) words += weak_holds_on(object);
  if (heap().objects.finalizer(object) != nullptr) words += ", and its finalizer has already run";
  return words;
}

/// An aside on the first reference to an object that a student might take to keep it.
std::string HeapExplainer::weak_holds_on(Ref object) const {
  if (budget_.stop(heap().ephemerons.all().size())) return {};
  for (const Ephemeron& pair : heap().ephemerons.all()) {
    if (pair.key == object) return " (the table " + show(pair.table) + " does not keep its keys)";
    if (pair.value != object) continue;
    return " (as a value in " + show(pair.table) + ", it needs both that table and its key, " +
           show(pair.key) + ", to be alive)";
  }
  const auto weak_target = [](const Field& field) { return field.content.weak(); };
  for (Ref from = Ref::first; from < heap().objects.end() && !failed(budget_.error()); ++from) {
    if (std::ranges::count(fields(from), object, weak_target) != 0)
      return " (" + show(from) + " refers to it only weakly)";
  }
  return {};
}

std::vector<std::string> HeapExplainer::retention(Ref holder) {
  const Dominators* dominators = analysis_.dominators(budget_);
  if (dominators == nullptr || dominators->retained(holder).objects > most_listed) return {};
  // Part of what it retains may be outside its subtree: the values of its ephemerons.
  if (analysis_.retained(holder, budget_).objects != dominators->retained(holder).objects)
    return {};
  if (!dominators->is_reachable(holder))
    return {show(holder) + " is garbage, so it retains nothing."};

  std::set<Ref> members{holder};
  for (std::vector<Ref> pending{holder}; !pending.empty();) {
    const std::span<const Field> all = edges(pending.back());
    pending.pop_back();
    for (const Field& field : all) {
      const Ref next = field.target();
      if (next == Ref::null || !members.contains(dominators->parent(next))) continue;
      if (members.insert(next).second) pending.push_back(next);
    }
  }

  std::vector<std::string> items;
  std::vector<std::string> sentences(1);
  std::set<Ref> mentioned = members;
  for (const Ref member : members) {
    items.push_back(show(member) + " of " + counted(heap().objects.size(member), "byte"));
    for (const Field& field : edges(member)) {
      if (field.target() == Ref::null || sentences.size() > most_listed) continue;
      if (!mentioned.insert(field.target()).second) continue;
      sentences.push_back("It reaches " + show(field.target()) +
                          " too, but so does a path that avoids it.");
    }
  }
  sentences.front() = show(holder) + " retains " + listed(items) + ".";
  return sentences;
}

std::vector<std::string> HeapExplainer::remembered_references() const {
  std::vector<std::string> sentences;
  for (Ref from = Ref::first; from < heap().first_young && sentences.size() < most_listed; ++from) {
    const std::span<const Field> held = fields(from);
    const auto young =
        std::ranges::find_if(held, [&](Field field) { return heap().is_young(field.target()); });
    if (young != held.end()) {
      sentences.push_back("The old " + show(from) + " points at the young " +
                          show(young->target()) + ".");
    }
  }
  return sentences;
}

std::vector<std::string> HeapExplainer::references_to(Ref object) {
  const Dominators* dominators = analysis_.dominators(budget_);
  if (dominators == nullptr) return {};
  if (!dominators->is_reachable(object)) return {show(object) + " is garbage already."};
  if (dominators->referrer_count(object) > most_listed) return {};

  std::set<Ref> holders;
  dominators->for_each_referrer(object, [&](Ref holder) { holders.insert(holder); });
  std::vector<std::string> items;
  for (const Ref from : holders) {
    const std::span<const Field> all = edges(from);
    for (Position at = 0; at < all.size(); ++at) {
      if (all[at].target() == object) items.push_back(show(Edge{from, at}));
    }
  }
  return {show(object) + " is held by " + listed(items) + ". Every path from a root must be cut."};
}

}  // namespace hl
