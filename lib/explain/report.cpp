#include "explain/report.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>

#include "explain/remedy.hpp"
#include "explain/wording.hpp"
#include "formats/slots.hpp"
#include "formats/spelling.hpp"

namespace hl {

namespace json = boost::json;

namespace {

constexpr std::size_t most_references = 8;
constexpr std::size_t most_contents = 3;
constexpr std::size_t longest_sample = 8;

json::object to_json(const Amount& amount) {
  return {{"objects", amount.objects}, {"bytes", amount.bytes}};
}

json::value line_or_null(std::uint32_t line) { return line == 0 ? json::value() : line; }

/// In a lab, for an object that no root reaches.
std::string_view freed_by(Reason reason) {
  switch (reason) {
    case Reason::finalizer:
      return "a collection after the one that runs the finalizer, unless that revives it";
    case Reason::old:
    case Reason::held_by_old:
      return "the next major collection, and no minor";
    default:
      return "the next collection, minor or major";
  }
}

class Reporter {
 public:
  /// The analysis must already have its dominators, blame and routes.
  explicit Reporter(const ReportSources& sources) : sources_(sources) {}

  json::object on_heap(std::span<const Suspect> suspects, std::size_t most) {
    json::object facts{{"source", graph_.is_imported() ? "v8" : "lab"},
                       {"objects", graph_.heap.objects.count()},
                       {"bytes", graph_.heap.used_bytes},
                       {"reachable", to_json(dominators_.retained(Graph::roots))}};
    if (graph_.origin.has_earlier) facts["new_bytes"] = blame_.weight(Graph::roots);
    json::array described;
    for (const Suspect& suspect : suspects.first(std::min(most, suspects.size()))) {
      described.push_back(describe(suspect));
    }
    facts["suspects"] = std::move(described);
    facts["more_suspects"] = suspects.size() - std::min(most, suspects.size());
    facts["kept_by_collector"] = graph_.is_imported() ? json::array() : kept_by_collector();
    return facts;
  }

  json::object on_object(Slot object) {
    json::object facts = wording_.object(object);
    facts["size"] = graph_.size(object);
    if (!dominators_.is_reachable(object)) return add_garbage_facts(std::move(facts), object);
    facts["reason"] = text(Reason::reachable);
    facts["path"] = wording_.path_from_start(routes_.path_to(object), object);
    facts["retained"] = to_json(dominators_.retained(object));
    add_remedy(facts, {&object, 1}, Slot::null);
    return facts;
  }

 private:
  json::object add_garbage_facts(json::object facts, Slot object) {
    const Reasons* reasons = sources_.analysis.reasons(pace_);
    if (reasons == nullptr) return facts;
    facts["reason"] = text(reasons->of(object));
    facts["freed_by"] = freed_by(reasons->of(object));
    if (!graph_.is_imported() && !reasons->routes().is_start(object)) {
      facts["path"] = wording_.path_from_start(reasons->routes().path_to(object), object);
    }
    return facts;
  }

  json::object describe(const Suspect& suspect) {
    if (failed(pace_.error())) return {};
    constexpr std::array shapes{"collection", "linked", "large"};
    json::object facts = wording_.object(suspect.object);
    facts["shape"] = shapes.at(static_cast<std::size_t>(suspect.shape));
    facts["held_by_roots"] = graph_.kind(suspect.holder) == Origin::Kind::root;
    facts["pile"] = {{"label", wording_.object(suspect.example).at("label")},
                     {"noun", wording_.noun(suspect.example)},
                     {"count", suspect.count},
                     {"bytes", suspect.bytes},
                     {"percent", std::llround(100.0 * static_cast<double>(suspect.bytes) /
                                              static_cast<double>(graph_.heap.used_bytes))}};
    facts["path"] = wording_.path_from_start(routes_.path_to(suspect.object), suspect.object);
    if (suspect.shape != Suspect::Shape::large) {
      facts["contents"] = contents(suspect);
      const Slot member = suspect.example;
      const bool linked = suspect.shape == Suspect::Shape::linked;
      if (linked) facts["link"] = sample(member, blame_.heaviest_child(member), true);
      facts["sample"] = sample(
          member, linked ? blame_.second_heaviest_child(member) : blame_.heaviest_child(member),
          false);
    }
    const bool collection = suspect.shape == Suspect::Shape::collection;
    add_remedy(facts, collection ? suspect.tops : std::span<const Slot>(&suspect.object, 1),
               collection ? suspect.holder : Slot::null);
    return facts;
  }

  /// The kinds of object that take up the pile. An object's storage counts as the object.
  json::array contents(const Suspect& suspect) {
    struct Part {
      Slot example;
      Amount amount;
    };
    boost::unordered_flat_map<std::pair<Name, Origin::Kind>, Part> by_kind;
    blame_.for_each_in_subtrees(suspect.tops, [&](Slot part) {
      Slot owner = part;
      for (int step = 0; step < 2 && !graph_.is_visible(owner) && owner != Graph::roots; ++step) {
        owner = dominators_.parent(owner);
      }
      if (blame_.is_excused(part) || !graph_.is_visible(owner)) return;
      Part& kind = by_kind[{graph_.label(owner), graph_.kind(owner)}];
      kind.example = owner;
      kind.amount += {owner == part ? 1U : 0U, blame_.own(part)};
    });
    std::vector<Part> kinds;
    for (const auto& [key, kind] : by_kind) kinds.push_back(kind);
    std::ranges::sort(kinds, std::greater(),
                      [](const Part& kind) { return std::pair(kind.amount.bytes, kind.example); });
    json::array listed;
    for (const Part& kind : kinds) {
      if (listed.size() == most_contents || kind.amount.objects == 0) continue;
      listed.emplace_back(to_json(kind.amount)).get_object()["noun"] = wording_.noun(kind.example);
    }
    return listed;
  }

  /// From a member through `child` to where its bytes are, or only as far as the next like it.
  json::array sample(Slot member, Slot child, bool to_next_member) {
    std::vector<Edge> edges;
    for (Slot node = member; edges.size() < longest_sample; child = blame_.heaviest_child(node)) {
      if (child == Slot::null || graph_.kind(child) >= Origin::Kind::code) break;
      const auto end = std::ssize(edges);
      for (Slot at = child; at != node; at = routes_.parent(at)) {
        if (routes_.is_start(at) || edges.size() > 2 * longest_sample) return {};
        edges.insert(edges.begin() + end, routes_.arrival(at));
      }
      node = child;
      if (to_next_member && graph_.label(node) == graph_.label(member)) break;
    }
    return wording_.path(edges);
  }

  /// A function that has captured the variables of `scope`, preferably the one on its route.
  Slot closure_of(Slot scope) const {
    if (graph_.kind(scope) != Origin::Kind::scope) return Slot::null;
    if (graph_.kind(routes_.parent(scope)) == Origin::Kind::function) return routes_.parent(scope);
    Slot closure = Slot::null;
    dominators_.for_each_referrer(scope, [&](Slot referrer) {
      if (graph_.kind(referrer) != Origin::Kind::function) return;
      if (closure == Slot::null || wording_.label(graph_.label(closure)) == "(closure)")
        closure = referrer;
    });
    return closure;
  }

  void add_remedy(json::object& facts, std::span<const Slot> tops, Slot container) {
    const Remedy remedy = find_remedy(graph_, dominators_, tops, container, pace_);
    json::array references;
    for (const Edge edge : remedy.references) {
      if (references.size() == most_references) break;
      json::object reference{
          {"description", wording_.reference(edge, routes_, closure_of(edge.from))}};
      if (!graph_.is_imported()) {
        const Name name = graph_.field(edge).name();
        reference["slot"] = slot_json(graph_.heap, graph_.owner(edge), name);
        reference["line"] =
            line_or_null(sources_.history.line_that_stored(graph_.owner(edge), name, pace_));
      } else {
        reference["holder"] = wording_.object(edge.from);
      }
      references.push_back(std::move(reference));
    }
    facts["clear"] = std::move(references);
    facts["after_return"] = remedy.after_return && !remedy.references.empty();
    facts["references_to_clear"] = remedy.references.size();
    facts["frees"] = to_json(remedy.freed);
    facts["frees"].get_object()["collections"] = remedy.collections;
  }

  json::array kept_by_collector() {
    const Reasons* reasons = sources_.analysis.reasons(pace_);
    json::array groups;
    for (const Reason reason :
         {Reason::old, Reason::held_by_old, Reason::finalizer, Reason::garbage}) {
      Amount amount;
      Slot example = Slot::null;
      for (Slot object = Slot::first; reasons != nullptr && object < graph_.end(); ++object) {
        if (reasons->of(object) != reason) continue;
        if (example == Slot::null) example = object;
        amount += {1, graph_.size(object)};
      }
      if (example == Slot::null) continue;
      json::object group = to_json(amount);
      group["example"] = wording_.object(example);
      groups.push_back(add_garbage_facts(std::move(group), example));
    }
    return groups;
  }

  const ReportSources& sources_;
  Pace& pace_ = sources_.pace;
  const Graph& graph_ = sources_.analysis.graph;
  const Dominators& dominators_ = *sources_.analysis.dominators(pace_);
  const Blame& blame_ = *sources_.analysis.blame(pace_);
  const Routes& routes_ = *sources_.analysis.routes(pace_);
  const Wording wording_{graph_, sources_.aliases};
};

}  // namespace

json::object report_on_heap(const ReportSources& sources, std::size_t most_suspects) {
  const std::vector<Suspect>* suspects = sources.analysis.suspects(sources.pace);
  return suspects == nullptr ? json::object() : Reporter(sources).on_heap(*suspects, most_suspects);
}

json::object report_on_object(const ReportSources& sources, Id id) {
  Analysis& analysis = sources.analysis;
  const History& history = sources.history;
  const Slot object = analysis.graph.heap.objects.find(id);
  json::object facts{
      {"object", id_text(id)}, {"description", show_id(id, sources.aliases)}, {"reason", "freed"}};
  if (object != Slot::null) {
    if (!analysis.blame(sources.pace) || !analysis.routes(sources.pace)) return {};
    facts = Reporter(sources).on_object(object);
  }
  if (failed(sources.pace.error())) return {};

  facts["allocated_at"] = line_or_null(history.line_that_allocated(id));
  if (facts.at("reason") == "reachable") return facts;
  if (const auto line = history.line_that_dropped(id, sources.pace)) {
    facts["unreachable_at"] = line_or_null(*line);
  }
  if (const auto death = history.death_of(id)) {
    facts["freed_at"] = {{"line", line_or_null(death->line)},
                         {"kind", text(death->kind)},
                         {"cause", text(death->cause)},
                         {"collection", death->number}};
  }
  return facts;
}

}  // namespace hl
