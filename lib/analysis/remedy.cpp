#include "analysis/remedy.hpp"

#include "analysis/cut.hpp"
#include "gc/runtime.hpp"
#include "gc/whole_heap.hpp"
#include "support/nested_meter.hpp"

namespace hl {

namespace {

constexpr std::uint64_t few = 8;

std::vector<Edge> choose_references(const Graph& graph, const Dominators& dominators,
                                    std::span<const Ref> tops, Ref container, bool after_return,
                                    Budget& budget) {
  CutQuestion question{.source = dominators.parent(tops.front()),
                       .targets = tops,
                       .programs_references_only = true,
                       .ignore_transient = after_return};
  Ref target = Ref::null;
  for (bool skip = question.source == container; !failed(budget.error()); skip = false) {
    const bool at_roots = question.source == Graph::roots;
    question.most = at_roots && !graph.is_imported() ? max_bytes : few;
    if (!skip || at_roots) {
      const auto cut = find_cut(graph, dominators, question, budget);
      if (cut && !cut->empty()) return *cut;
    }
    if (at_roots) break;
    // Every path passes through the source, so letting go of that serves as well.
    target = std::exchange(question.source, dominators.parent(question.source));
    question.targets = {&target, 1};
  }
  return {};
}

/// V8 keeps a second copy of a property in its owner's storage, at most two steps away.
void clear_mirrors(const Graph& graph, Heap& copy, Ref owner, Ref target, int steps) {
  for (const Field& part : graph.edges(owner)) {
    if (part.target() == Ref::null || graph.kind(part.target()) != Origin::Kind::mirror) continue;
    const std::span<const Field> mirrored = graph.edges(part.target());
    for (Position at = 0; at < mirrored.size(); ++at) {
      if (mirrored[at].target() == target) copy.store(Place{part.target(), at}, Ref::null);
    }
    if (steps > 1) clear_mirrors(graph, copy, part.target(), target, steps - 1);
  }
}

/// The reachable objects that are gone once the references are cleared and no finalizer is left to
/// run, as a flag for each object.
std::vector<bool> try_clearing(const Graph& graph, Remedy& remedy, Budget& budget) {
  std::vector<bool> gone(index(graph.end()));
  if (stop_before_reading(graph.heap, budget)) return gone;
  Runtime trial(graph.heap);
  for (const Edge edge : remedy.references) {
    trial.heap.store(graph.owner(edge), graph.field(edge).name(), Ref::null);
    if (graph.is_imported())
      clear_mirrors(graph, trial.heap, edge.from, graph.field(edge).target(), 2);
  }

  for (Ref ref = Ref::first; remedy.after_return && ref < graph.end(); ++ref) {
    if (!graph.is_transient(ref)) continue;
    for (Position at = 0; at < trial.heap.fields(ref).all().size(); ++at) {
      trial.heap.store(Place{ref, at}, Ref::null);
    }
  }

  remedy.collections = 0;
  for (bool finalizers_ran = true;
       finalizers_ran && !budget.stop(trial.heap.objects.count() / 16);) {
    const std::size_t log_size = trial.heap.finalizer_log.size();
    const NestedMeter nested(trial.meter, budget);
    if (failed(trial.collector.major(Cause::requested))) break;
    finalizers_ran = trial.heap.finalizer_log.size() != log_size;
    ++remedy.collections;
  }

  const Objects& left = trial.heap.objects;
  Ref survivor = Ref::first;
  for (Ref ref = Ref::first; ref < graph.end(); ++ref) {
    gone[index(ref)] = survivor == left.end() || left.id(survivor) != graph.id(ref);
    if (!gone[index(ref)]) ++survivor;
  }
  return gone;
}

}  // namespace

Remedy find_remedy(const Graph& graph, const Dominators& dominators, std::span<const Ref> tops,
                   Ref container, Budget& budget) {
  Remedy remedy;
  remedy.references = choose_references(graph, dominators, tops, container, false, budget);
  if (remedy.references.empty() && !graph.origin.transient_roots.empty()) {
    remedy.after_return = true;
    remedy.references = choose_references(graph, dominators, tops, container, true, budget);
  }
  if (remedy.references.empty()) return remedy;
  if (!graph.is_imported()) drop_spare_references(graph, tops, remedy.references, budget);
  const std::vector<bool> gone = try_clearing(graph, remedy, budget);

  // Some objects would go without the remedy, when running code returns or a finalizer that is
  // already due overwrites a global. Those are not counted.
  Remedy nothing;
  nothing.after_return = remedy.after_return;
  const bool has_side_effects = remedy.after_return || !graph.heap.objects.finalizers().empty();
  const std::vector<bool> gone_anyway =
      has_side_effects ? try_clearing(graph, nothing, budget) : std::vector<bool>(gone.size());
  for (Ref ref = Ref::first; ref < graph.end(); ++ref) {
    if (gone[index(ref)] && !gone_anyway[index(ref)] && dominators.is_reachable(ref)) {
      remedy.freed += {1, graph.size(ref)};
    }
  }
  return remedy;
}

}  // namespace hl
