#include "classroom/witness.hpp"

#include <ranges>
#include <set>

#include "formats/prose.hpp"
#include "formats/text.hpp"

namespace hl::classroom {

constexpr std::size_t most_listed = 12;

std::span<const Field> Witness::edges(Slot from) const {
  const std::span<const Field> fields = analysis_.graph.edges(from);
  return pace_.stop(1 + fields.size() / 4) ? std::span<const Field>() : fields;
}

std::string Witness::show(Edge edge) const {
  const Owner owner = analysis_.graph.owner(edge);
  const std::string name = abbreviated(spell_word(analysis_.graph.name(edge)));
  if (owner.is_object()) return show(edge.from) + "." + name;
  if (!owner.is_frame()) return "global " + name;
  return "local " + name + " of frame " + grouped(index(owner.scope()));
}

std::string Witness::show_path(std::span<const Edge> path, Slot end) const {
  constexpr std::size_t most_shown = 6;
  std::string words;
  for (const Edge edge : path.first(std::min(path.size(), most_shown)))
    words += show(edge) + " -> ";
  return words + (path.size() > most_shown ? "... -> " : "") + show(end);
}

std::string Witness::why_kept(Slot object, std::optional<Collection> kind) {
  const Reasons* reasons = analysis_.reasons(pace_);
  if (reasons == nullptr) return {};
  const std::vector<Edge> path = reasons->routes().path_to(object);
  pace_.stop(path.size());
  if (reasons->of(object) == Reason::reachable)
    return "it is reachable: " + show_path(path, object);
  if (!kind) return "garbage stays in the heap until a collection frees it";

  if (kind == Collection::minor) {
    if (!heap().is_young(object)) return "it is old, and a minor frees only young objects";
    for (const Edge& edge : std::views::reverse(path)) {
      if (heap().is_young(edge.from)) continue;
      const bool directly = &edge == &path.back();
      return "the dead old object " + show(edge.from) +
             (directly ? " still points at it" : " still leads to it") + ", and a minor keeps it";
    }
  }
  if (path.empty()) return "its finalizer has yet to run, so this collection only finalizes it";
  return show(path.front().from) +
         " is about to be finalized, which keeps all it reaches: " + show_path(path, object);
}

std::string Witness::why_freed(Slot object, Collection kind) {
  std::string words =
      kind == Collection::minor ? "no root or old object leads to it" : "no root leads to it";
  const Slot first = kind == Collection::minor ? heap().first_young : Slot::first;
  for (Slot from = first; from < heap().objects.end() && !failed(pace_.error()); ++from) {
    if (from == object || std::ranges::count(edges(from), object, &Field::target) == 0) continue;
    words += " (" + show(from) + " points at it, but is garbage itself)";
    break;
  }
  if (heap().objects.finalizer(object) != nullptr) words += ", and its finalizer has already run";
  return words;
}

std::vector<std::string> Witness::retention(Slot holder) {
  const Dominators* dominators = analysis_.dominators(pace_);
  if (dominators == nullptr || dominators->retained(holder).objects > most_listed) return {};
  if (!dominators->is_reachable(holder))
    return {show(holder) + " is garbage, so it retains nothing."};

  std::set<Slot> members{holder};
  for (std::vector<Slot> pending{holder}; !pending.empty();) {
    const std::span<const Field> fields = edges(pending.back());
    pending.pop_back();
    for (const Field& field : fields) {
      const Slot next = field.target;
      if (next == Slot::null || !members.contains(dominators->parent(next))) continue;
      if (members.insert(next).second) pending.push_back(next);
    }
  }

  std::vector<std::string> items;
  std::vector<std::string> sentences(1);
  std::set<Slot> mentioned = members;
  for (const Slot member : members) {
    items.push_back(show(member) + " of " + counted(heap().objects.size(member), "byte"));
    for (const Field& field : edges(member)) {
      if (field.target == Slot::null || sentences.size() > most_listed) continue;
      if (!mentioned.insert(field.target).second) continue;
      sentences.push_back("It reaches " + show(field.target) +
                          " too, but so does a path that avoids it.");
    }
  }
  sentences.front() = show(holder) + " retains " + listed(items) + ".";
  return sentences;
}

std::vector<std::string> Witness::remembered_references() const {
  std::vector<std::string> sentences;
  for (Slot from = Slot::first; from < heap().first_young && sentences.size() < most_listed;
       ++from) {
    const std::span<const Field> fields = edges(from);
    const auto young =
        std::ranges::find_if(fields, [&](Field field) { return heap().is_young(field.target); });
    if (young != fields.end()) {
      sentences.push_back("The old " + show(from) + " points at the young " + show(young->target) +
                          ".");
    }
  }
  return sentences;
}

std::vector<std::string> Witness::references_to(Slot object) {
  const Dominators* dominators = analysis_.dominators(pace_);
  if (dominators == nullptr) return {};
  if (!dominators->is_reachable(object)) return {show(object) + " is garbage already."};
  if (dominators->referrer_count(object) > most_listed) return {};

  std::set<Slot> holders;
  dominators->for_each_referrer(object, [&](Slot holder) { holders.insert(holder); });
  std::vector<std::string> items;
  for (const Slot from : holders) {
    const std::span<const Field> fields = edges(from);
    for (Position at = 0; at < fields.size(); ++at) {
      if (fields[at].target == object) items.push_back(show(Edge{from, at}));
    }
  }
  return {show(object) + " is held by " + listed(items) + ". Every path from a root must be cut."};
}

}  // namespace hl::classroom
