#include "present/wording.hpp"

#include <algorithm>

#include "present/slot_text.hpp"
#include "snapshot/v8_import.hpp"
#include "support/text.hpp"

namespace hl {

namespace {

using Kind = Origin::Kind;
using Link = Origin::Link;

constexpr std::size_t longest_name = 40;
constexpr std::size_t longest_expression = 4;
constexpr std::size_t longest_period = 4;
constexpr std::size_t fewest_repeats = 3;
constexpr std::size_t steps_at_each_end = 6;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// A property's name is one of the program's strings, and may be a token or an address used as a
/// key. Only one that looks like source code is shown.
bool looks_like_source(std::string_view name) {
  if (name.starts_with("<symbol ") && name.ends_with('>')) name = name.substr(8, name.size() - 9);
  const auto fits = [](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '$' || c == '#' || (c & 0x80) != 0;
  };
  return name.size() <= longest_name && std::ranges::all_of(name, fits) &&
         std::ranges::count_if(name, is_digit) <= 2;
}

struct Hop {
  Edge edge;
  Ref target;
  Name label;  // of its target
  Name name;

  bool repeats(const Hop& other) const { return label == other.label && name == other.name; }
};

/// `times` runs of the `period` hops from `first`.
struct Fold {
  std::size_t first;
  std::size_t period;
  std::size_t times;
};

Fold fold_at(const std::vector<Hop>& hops, std::size_t first) {
  for (std::size_t period = 1; period <= longest_period; ++period) {
    std::size_t end = first + period;
    while (end < hops.size() && hops[end].repeats(hops[end - period])) ++end;
    const std::size_t times = (end - first) / period;
    if (times >= fewest_repeats) return {first, period, times};
  }
  return {first, 1, 1};
}

}  // namespace

std::string describe(const Death& death) {
  std::string words =
      "collection " + std::to_string(death.number) + ", a " + std::string(text(death.kind));
  if (death.line != 0) words += " on line " + std::to_string(death.line);
  if (death.cause == Cause::pressure) words += ", run because an allocation did not fit";
  if (death.cause == Cause::rate) words += ", run because of collect_every";
  return words;
}

std::string_view freed_by(Reason reason) {
  if (reason == Reason::finalizer)
    return "a collection after the one that runs the finalizer, unless that revives it";
  return reason == Reason::garbage ? "the next collection, minor or major"
                                   : "the next major collection, and no minor";
}

std::string Wording::label(Name name) const {
  return name == Name::none ? "" : abbreviated(graph_.heap.names.text(name), longest_name);
}

std::string Wording::describe(Ref ref) const {
  std::string type = label(graph_.label(ref));
  if (!graph_.is_imported()) {
    return (type.empty() ? "" : type + " ") + show_id(graph_.id(ref), aliases_);
  }
  if (graph_.kind(ref) == Kind::function)
    return type == "(closure)" ? "function" : "function " + type;
  if (graph_.kind(ref) == Kind::scope) return "scope";
  // V8's own types come in brackets, such as "(string)".
  const bool bracketed = type.starts_with('(') && type.ends_with(')');
  return bracketed ? type.substr(1, type.size() - 2) : type;
}

std::string Wording::property_name(Edge edge) const {
  const std::string_view name = graph_.name(edge);
  if (!graph_.is_imported()) return abbreviated(spell_word(name), longest_name);
  constexpr std::size_t widest_record = 100;
  const bool dictionary =
      graph_.edges(edge.from).size() > widest_record && label(graph_.label(edge.from)) == "Object";
  return looks_like_source(name) && !dictionary ? printable(name) : "(a key)";
}

std::string Wording::step(Edge edge) const {
  if (edge.from == Graph::roots)
    return show_slot(graph_.slot(edge), SlotStyle::brief, property_name(edge), id_text);
  if (const Ephemeron* pair = graph_.ephemeron(edge)) {
    return graph_.is_from_key(edge) ? "its entry in " + describe(pair->table)
                                    : "its entry for " + describe(pair->key);
  }
  const std::string_view name = graph_.name(edge);
  switch (graph_.link(edge)) {
    case Link::property:
      return "." + property_name(edge);
    case Link::element:
      return abbreviated(name);
    case Link::variable:
      return "variable " + abbreviated(name, longest_name);
    case Link::internal:
      break;
  }
  if (is_weak_map_link(name)) return "its value in a WeakMap";
  return graph_.kind(edge.from) == Kind::storage ? "an entry" : "internally";
}

/// As the program would write it, from the nearest variable.
std::string Wording::expression(Edge edge) const {
  const Walk& routes = *routes_;
  std::string written;
  for (std::size_t steps = 1;; ++steps, edge = routes.arrival(edge.from)) {
    if (graph_.link(edge) == Link::variable) return abbreviated(graph_.name(edge)) + written;
    written.insert(0, step(edge));
    if (routes.is_start(edge.from)) return "globalThis" + written;
    if (steps == longest_expression || graph_.link(routes.arrival(edge.from)) == Link::internal) {
      return "(" + describe(edge.from) + ")" + written;
    }
  }
}

std::string Wording::reference(const Fix::Detail& detail) const {
  const auto [edge, line, closure] = detail;
  if (edge.from == Graph::roots) return "the " + step(edge);
  if (!graph_.is_imported()) {
    return "the " + show_slot(graph_.slot(edge), SlotStyle::prose, property_name(edge),
                              [&](Id /*holder*/) { return describe(detail.edge.from); });
  }
  if (graph_.link(edge) != Link::variable) return expression(edge);
  const bool named = closure != Ref::null && describe(closure) != "function";
  return "the " + step(edge) + (named ? ", captured by " + describe(closure) : "");
}

std::string Wording::noun(Ref ref) const {
  const std::string type = label(graph_.label(ref));
  if (graph_.kind(ref) == Kind::function)
    return type == "(closure)" ? "function" : type + " function";
  if (graph_.kind(ref) != Kind::object) return describe(ref);
  if (graph_.is_imported() && type == "Object") return "plain object";
  return type.empty() ? "object" : type + " object";
}

Path Wording::path(std::span<const Edge> edges) const {
  std::vector<Hop> hops;
  for (std::size_t at = 0; at < edges.size(); ++at) {
    // A named reference may lead through a cell of the runtime's before it reaches its object.
    const Edge edge = edges[at];
    const bool named = graph_.link(edge) != Link::internal;
    while (named && at + 1 < edges.size() && !graph_.is_visible(edges[at + 1].from) &&
           graph_.link(edges[at + 1]) == Link::internal) {
      ++at;
    }
    const Ref target = graph_.field(edges[at]).target();
    if (!named && !graph_.is_visible(target)) continue;
    const bool numbered = !named || graph_.link(edge) == Link::element;
    hops.push_back(
        {edge, target, graph_.label(target), numbered ? Name::none : graph_.field(edge).name()});
  }

  std::vector<Fold> folds;
  for (std::size_t at = 0; at < hops.size(); at += folds.back().period * folds.back().times) {
    folds.push_back(fold_at(hops, at));
  }

  Path folded;
  for (std::size_t at = 0; at < folds.size(); ++at) {
    const std::size_t first = folds[at].first;
    const bool skipping = at == steps_at_each_end && folds.size() > 2 * steps_at_each_end + 1;
    if (skipping) at = folds.size() - steps_at_each_end - 1;
    const Fold& fold = folds[at];
    const std::size_t end = fold.first + fold.period * fold.times;

    std::string via;
    for (std::size_t part = 0; part < fold.period; ++part) {
      via += (part == 0 ? "" : " ") + step(hops[fold.first + part].edge);
    }
    if (skipping) via = std::to_string(end - first) + " more steps";
    folded.steps.push_back({via, hops[end - 1].target, skipping ? 1 : fold.times});
  }
  return folded;
}

Path Wording::path_from_start(std::span<const Edge> edges, Ref end) const {
  const Ref start = edges.empty() ? end : edges.front().from;
  if (start == Graph::roots && !graph_.is_imported()) return path(edges);

  Path::Step first = graph_.is_imported() ? Path::Step{"globalThis"} : Path::Step{"", start};
  bool on_stack = false;
  if (start == Graph::roots) {
    first.via = "the runtime";
    for (; !edges.empty() && graph_.kind(graph_.field(edges.front()).target()) == Kind::root;
         edges = edges.subspan(1)) {
      const auto named =
          graph_.origin.root_names.find(graph_.id(graph_.field(edges.front()).target()));
      if (named == graph_.origin.root_names.end()) continue;
      const bool is_handles = named->second.find("andle") != std::string::npos;
      if (!is_handles && named->second != "(Stack roots)") continue;
      on_stack = !is_handles;
      first.via = on_stack ? "a running function" : "native code";
    }
  }
  Path whole = path(edges);
  whole.steps.insert(whole.steps.begin(), std::move(first));
  whole.starts_on_stack = on_stack;
  return whole;
}

}  // namespace hl
