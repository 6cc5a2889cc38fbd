#include "analysis/report.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace hl {
namespace {

constexpr std::size_t most_references = 8;
constexpr std::size_t most_contents = 3;
constexpr std::size_t longest_sample = 8;

class Reporter {
 public:
  /// The analysis must already have its dominators, blame and routes.
  Reporter(Analysis& analysis, const History& history, Budget& budget)
      : analysis_(analysis), history_(history), budget_(budget) {}

  HeapReport on_heap(std::span<const Suspect> suspects, std::size_t most) {
    HeapReport report;
    report.reachable = dominators_.retained(Graph::roots);
    if (graph_.origin.has_earlier) report.new_bytes = blame_.weight(Graph::roots);
    for (const Suspect& suspect : suspects.first(std::min(most, suspects.size()))) {
      if (!failed(budget_.error())) report.suspects.push_back(describe(suspect));
    }
    report.more_suspects = suspects.size() - report.suspects.size();
    if (!graph_.is_imported()) report.garbage = garbage();
    return report;
  }

  void add_present_state(ObjectReport& report, Ref object) {
    if (!dominators_.is_reachable(object)) {
      report.retention = retention_of_garbage(object);
      return;
    }
    report.retention = {object, Reason::reachable, routes_.path_to(object)};
    report.retained = analysis_.retained(object, budget_);
    report.fix = fix({&object, 1}, Ref::null);
  }

 private:
  using Part = SuspectReport::Part;

  Retention retention_of_garbage(Ref object) {
    const Reasons* reasons = analysis_.reasons(budget_);
    if (reasons == nullptr) return {};
    Retention retention{object, reasons->of(object)};
    if (!graph_.is_imported() && !reasons->routes().is_start(object)) {
      retention.path = reasons->routes().path_to(object);
    }
    return retention;
  }

  SuspectReport describe(const Suspect& suspect) {
    SuspectReport report{suspect, routes_.path_to(suspect.object)};
    if (suspect.shape != Suspect::Shape::large) {
      report.contents = contents(suspect);
      const Ref member = suspect.example;
      const bool linked = suspect.shape == Suspect::Shape::linked;
      if (linked) report.link = sample(member, blame_.heaviest_child(member), true);
      report.sample = sample(
          member, linked ? blame_.second_heaviest_child(member) : blame_.heaviest_child(member),
          false);
    }
    report.fix = suspect.shape == Suspect::Shape::collection ? fix(suspect.tops, suspect.holder)
                                                             : fix({&suspect.object, 1}, Ref::null);
    return report;
  }

  /// The kinds of object that take up the pile. An object's storage counts as the object.
  std::vector<Part> contents(const Suspect& suspect) {
    boost::unordered_flat_map<std::pair<Name, Origin::Kind>, Part> by_kind;
    blame_.for_each_in_subtrees(suspect.tops, [&](Ref part) {
      Ref owner = part;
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
    std::erase_if(kinds, [](const Part& kind) { return kind.amount.objects == 0; });
    kinds.resize(std::min(kinds.size(), most_contents));
    return kinds;
  }

  /// From a member through `child` to where its bytes are, or only as far as the next like it.
  std::vector<Edge> sample(Ref member, Ref child, bool to_next_member) {
    std::vector<Edge> edges;
    for (Ref node = member; edges.size() < longest_sample; child = blame_.heaviest_child(node)) {
      if (child == Ref::null || graph_.kind(child) >= Origin::Kind::code) break;
      const auto end = std::ssize(edges);
      for (Ref at = child; at != node; at = routes_.parent(at)) {
        if (routes_.is_start(at) || edges.size() > 2 * longest_sample) return {};
        edges.insert(edges.begin() + end, routes_.arrival(at));
      }
      node = child;
      if (to_next_member && graph_.label(node) == graph_.label(member)) break;
    }
    return edges;
  }

  /// A function that has captured the variables of `scope`, preferably the one on its route.
  Ref closure_of(Ref scope) const {
    if (graph_.kind(scope) != Origin::Kind::scope) return Ref::null;
    if (graph_.kind(routes_.parent(scope)) == Origin::Kind::function) return routes_.parent(scope);
    Ref closure = Ref::null;
    dominators_.for_each_referrer(scope, [&](Ref referrer) {
      if (graph_.kind(referrer) != Origin::Kind::function) return;
      if (closure == Ref::null || graph_.label(closure) == graph_.heap.names.find("(closure)"))
        closure = referrer;
    });
    return closure;
  }

  Fix fix(std::span<const Ref> tops, Ref container) {
    Fix found{find_remedy(graph_, dominators_, tops, container, budget_), {}};
    for (const Edge edge : found.references) {
      if (found.details.size() == most_references) break;
      found.details.push_back(
          {edge, history_.line_that_stored(graph_.slot(edge), budget_), closure_of(edge.from)});
    }
    return found;
  }

  std::vector<HeapReport::Garbage> garbage() {
    const Reasons* reasons = analysis_.reasons(budget_);
    std::vector<HeapReport::Garbage> groups;
    for (const Reason reason :
         {Reason::old, Reason::held_by_old, Reason::finalizer, Reason::garbage}) {
      Amount amount;
      Ref example = Ref::null;
      for (Ref object = Ref::first; reasons != nullptr && object < graph_.end(); ++object) {
        if (reasons->of(object) != reason) continue;
        if (example == Ref::null) example = object;
        amount += {1, graph_.size(object)};
      }
      if (example != Ref::null) groups.push_back({amount, retention_of_garbage(example)});
    }
    return groups;
  }

  Analysis& analysis_;
  const History& history_;
  Budget& budget_;
  const Graph& graph_ = analysis_.graph;
  const Dominators& dominators_ = *analysis_.dominators(budget_);
  const Blame& blame_ = *analysis_.blame(budget_);
  const Walk& routes_ = *analysis_.routes(budget_);
};

}  // namespace

HeapReport report_on_heap(Analysis& analysis, const History& history, std::size_t most_suspects,
                          Budget& budget) {
  const std::vector<Suspect>* suspects = analysis.suspects(budget);
  if (suspects == nullptr) return {};
  return Reporter(analysis, history, budget).on_heap(*suspects, most_suspects);
}

ObjectReport report_on_object(Analysis& analysis, const History& history, Id id, Budget& budget) {
  ObjectReport report;
  report.id = id;
  report.allocated_at = history.line_that_allocated(id);
  if (const Ref object = analysis.graph.heap.objects.find(id); object != Ref::null) {
    if (analysis.blame(budget) == nullptr || analysis.routes(budget) == nullptr) return report;
    Reporter(analysis, history, budget).add_present_state(report, object);
  }
  if (report.is_reachable()) return report;
  report.unreachable_at = history.line_that_dropped(id, budget);
  report.death = history.death_of(id);
  return report;
}

}  // namespace hl
