#include "textbook/comparison.hpp"

#include "gc/runtime.hpp"
#include "gc/whole_heap.hpp"
#include "support/nested_meter.hpp"
#include "textbook/collectors.hpp"

namespace hl::textbook {

namespace {

struct Trial : Observer {
  void collected(Collection /*kind*/, Cause /*cause*/, std::uint64_t count) noexcept override {
    visited = count;
  }

  std::uint64_t visited = 0;
  std::vector<Ref> freed;
  Bytes bytes_moved = 0;
};

Trial collect_a_copy(const Simulation& simulation, const Layout& layout, Collection kind) {
  Trial trial;
  Budget& budget = simulation.budget;
  const Heap& heap = simulation.graph.heap;
  if (stop_before_reading(heap, budget)) return trial;
  Runtime copy(heap);
  const NestedMeter nested(copy.meter, budget);
  copy.heap.observers.set(trial, true);
  const Error error = kind == Collection::minor ? copy.collector.minor(Cause::requested)
                                                : copy.collector.major(Cause::requested);
  if (failed(error)) return trial;

  // It compacts in id order, so whatever comes after a freed object moves.
  for (Ref object = Ref::first; object < simulation.end(); ++object) {
    if (failed(copy.heap.find(heap.objects.id(object)))) {
      trial.freed.push_back(object);
    } else if (!trial.freed.empty()) {
      trial.bytes_moved += layout.size[object];
    }
  }
  return trial;
}

Bytes fragmentation(const Simulation& simulation, const Layout& layout,
                    std::span<const Ref> freed) {
  PerNode<bool> kept(simulation.end(), true);
  for (const Ref object : freed) kept[object] = false;
  Bytes trapped = 0;
  for (const Hole& hole : layout.holes(kept)) {
    if (hole.address + hole.size != layout.end) trapped += hole.size;
  }
  return trapped;
}

}  // namespace

std::vector<Score> compare_collectors(const Simulation& simulation, const Layout& layout) {
  const std::size_t objects = layout.by_address.size();
  const Rearrangement swept = mark_sweep(simulation, layout, Order::depth);
  const std::size_t garbage = swept.freed.size();

  std::vector<Score> scores;
  // A collector that moves objects leaves no holes.
  const auto add = [&](std::string_view name, std::span<const Ref> freed, std::uint64_t visited,
                       std::optional<Bytes> moved = std::nullopt) {
    Score score{.name = name,
                .garbage_kept = garbage - freed.size(),
                .visited = visited,
                .bytes_moved = moved.value_or(0),
                .fragmentation = moved ? 0 : fragmentation(simulation, layout, freed)};
    for (const Ref object : freed) score.freed += {1, layout.size[object]};
    scores.push_back(score);
  };

  add("mark-sweep", swept.freed, swept.visited.size());
  const Rearrangement slid = compact(simulation, layout, Order::depth);
  add("compacting", slid.freed, slid.visited.size(), slid.bytes_moved);
  // Where to-space begins makes no difference here, and from 0 it always fits.
  const Rearrangement copied = copy_survivors(simulation, layout, Order::breadth, 0);
  add("copying", copied.freed, copied.visited.size(), copied.bytes_moved);
  const Counting counting = count_references(simulation);
  add("counting", counting.freed, counting.touched);
  const Incremental incremental = mark_incrementally(simulation, Barrier::dijkstra, {});
  add("incremental", incremental.freed, objects - incremental.freed.size());
  for (const Collection kind : {Collection::minor, Collection::major}) {
    const Trial trial = collect_a_copy(simulation, layout, kind);
    add(text(kind), trial.freed, trial.visited, trial.bytes_moved);
  }
  return scores;
}

}  // namespace hl::textbook
