#include "classroom/witness.hpp"

#include <ranges>

#include "formats/prose.hpp"
#include "formats/text.hpp"

namespace hl::classroom {

namespace {

constexpr std::size_t most_listed = 12;

std::unique_ptr<Sandbox> run_until(const WorkedLab& lab, std::size_t line, const Engine& engine) {
  std::unique_ptr<Sandbox> sandbox = engine.sandbox();
  sandbox->call({"record", false,
                 boost::json::object{{"until_line", lab.read.lines[line].number - 1},
                                     {"answer", "results"}}});
  sandbox->run_lab(lab.text);
  return sandbox;
}

}  // namespace

Witness::Witness(const WorkedLab& lab, std::size_t line, const Engine& engine)
    : names_(lab.names), sandbox_(run_until(lab, line, engine)), analysis_(heap(), origin_) {}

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
  const std::vector<Edge> path = reasons().routes().path_to(object);
  if (is_reachable(object)) return "it is reachable: " + show_path(path, object);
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
  const Graph& graph = analysis_.graph;
  for (Slot from = Slot::first; from < graph.end(); ++from) {
    if (from == object || std::ranges::count(graph.edges(from), object, &Field::target) == 0)
      continue;
    words += " (" + show(from) + " points at it, but is garbage itself)";
    break;
  }
  if (heap().objects.finalizer(object) != nullptr) words += ", and its finalizer has already run";
  return words;
}

std::vector<std::string> Witness::retention(Slot holder) {
  if (!is_reachable(holder)) return {show(holder) + " is garbage, so it retains nothing."};
  const Graph& graph = analysis_.graph;
  const Dominators& dominators = *analysis_.dominators(pace_);
  PerNode<bool> retained(graph.end(), false);
  std::vector<Slot> members;
  for (const Slot object : std::span(dominators.order()).subspan(1)) {
    retained[object] = object == holder || retained[dominators.parent(object)];
    if (retained[object] && members.size() <= most_listed) members.push_back(object);
  }
  if (members.size() > most_listed) return {};

  std::ranges::sort(members);
  std::vector<std::string> items;
  std::vector<std::string> sentences(1);
  for (const Slot member : members) {
    items.push_back(show(member) + " of " + counted(graph.size(member), "byte"));
    for (const Field& field : graph.edges(member)) {
      if (field.target == Slot::null || std::exchange(retained[field.target], true)) continue;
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
    const std::span<const Field> fields = analysis_.graph.edges(from);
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
  if (!is_reachable(object)) return {show(object) + " is garbage already."};
  std::vector<std::string> items;
  for (Slot from = Graph::roots; from < analysis_.graph.end() && items.size() <= most_listed;
       ++from) {
    if (from != Graph::roots && !is_reachable(from)) continue;
    const std::span<const Field> fields = analysis_.graph.edges(from);
    for (Position at = 0; at < fields.size(); ++at) {
      if (fields[at].target == object) items.push_back(show(Edge{from, at}));
    }
  }
  if (items.size() > most_listed) return {};
  return {show(object) + " is held by " + listed(items) + ". Every path from a root must be cut."};
}

}  // namespace hl::classroom
