#include "explain/remedy.hpp"

#include "explain/cut.hpp"
#include "gc/nested_meter.hpp"
#include "gc/runtime.hpp"
#include "gc/whole_heap.hpp"

namespace hl {

namespace {

constexpr std::uint64_t few = 8;

std::vector<Edge> choose_references(const Graph& graph, const Dominators& dominators,
                                    std::span<const Slot> tops, Slot container, bool after_return,
                                    Pace& pace) {
  CutQuestion question{.source = dominators.parent(tops.front()),
                       .targets = tops,
                       .programs_references_only = true,
                       .ignore_fleeting = after_return};
  Slot target = Slot::null;
  for (bool skip = question.source == container; !failed(pace.error()); skip = false) {
    const bool at_roots = question.source == Graph::roots;
    question.most = at_roots && !graph.is_imported() ? max_bytes : few;
    if (!skip || at_roots) {
      const auto cut = find_cut(graph, dominators, question, pace);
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
void clear_mirrors(const Graph& graph, Heap& copy, Slot owner, Slot target, int steps) {
  for (const Field& part : graph.edges(owner)) {
    if (part.target == Slot::null || graph.kind(part.target) != Origin::Kind::mirror) continue;
    const std::span<const Field> mirrored = graph.edges(part.target);
    for (Position at = 0; at < mirrored.size(); ++at) {
      if (mirrored[at].target == target) copy.store(Place{part.target, at}, Slot::null);
    }
    if (steps > 1) clear_mirrors(graph, copy, part.target, target, steps - 1);
  }
}

/// The reachable objects that are gone once the references are cleared and no finalizer is left to
/// run, as a flag for each slot.
std::vector<bool> try_clearing(const Graph& graph, Remedy& remedy, Pace& pace) {
  std::vector<bool> gone(index(graph.end()));
  if (stop_before_reading(graph.heap, pace)) return gone;
  Runtime trial(graph.heap);
  for (const Edge edge : remedy.references) {
    trial.heap.store(graph.owner(edge), graph.field(edge).name(), Slot::null);
    if (graph.is_imported())
      clear_mirrors(graph, trial.heap, edge.from, graph.field(edge).target, 2);
  }

  for (Slot slot = Slot::first; remedy.after_return && slot < graph.end(); ++slot) {
    if (!graph.is_fleeting(slot)) continue;
    for (Position at = 0; at < trial.heap.fields(slot).all().size(); ++at) {
      trial.heap.store(Place{slot, at}, Slot::null);
    }
  }

  remedy.collections = 0;
  for (bool finalizers_ran = true; finalizers_ran && !pace.stop(trial.heap.objects.count() / 16);) {
    const std::size_t log_size = trial.heap.finalizer_log.size();
    const NestedMeter nested(trial.meter, pace);
    if (failed(trial.collector.major(Cause::requested))) break;
    finalizers_ran = trial.heap.finalizer_log.size() != log_size;
    ++remedy.collections;
  }

  const Objects& left = trial.heap.objects;
  Slot survivor = Slot::first;
  for (Slot slot = Slot::first; slot < graph.end(); ++slot) {
    gone[index(slot)] = survivor == left.end() || left.id(survivor) != graph.id(slot);
    if (!gone[index(slot)]) ++survivor;
  }
  return gone;
}

}  // namespace

Remedy find_remedy(const Graph& graph, const Dominators& dominators, std::span<const Slot> tops,
                   Slot container, Pace& pace) {
  Remedy remedy;
  remedy.references = choose_references(graph, dominators, tops, container, false, pace);
  if (remedy.references.empty() && !graph.origin.fleeting_roots.empty()) {
    remedy.after_return = true;
    remedy.references = choose_references(graph, dominators, tops, container, true, pace);
  }
  if (remedy.references.empty()) return remedy;
  const std::vector<bool> gone = try_clearing(graph, remedy, pace);

  // Returning frees things, and so can a finalizer that is already due. Neither is to our credit.
  Remedy nothing;
  nothing.after_return = remedy.after_return;
  const bool has_side_effects = remedy.after_return || !graph.heap.objects.finalizers().empty();
  const std::vector<bool> gone_anyway =
      has_side_effects ? try_clearing(graph, nothing, pace) : std::vector<bool>(gone.size());
  for (Slot slot = Slot::first; slot < graph.end(); ++slot) {
    if (gone[index(slot)] && !gone_anyway[index(slot)] && dominators.is_reachable(slot)) {
      remedy.freed += {1, graph.size(slot)};
    }
  }
  return remedy;
}

}  // namespace hl
