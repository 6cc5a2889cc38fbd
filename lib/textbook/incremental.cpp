#include "textbook/collectors.hpp"

#include <queue>

namespace hl::textbook {

namespace {

/// White is not yet reached, grey is reached but not scanned, and black is scanned.
enum class Colour : std::uint8_t { white, grey, black };

class TriColourMarker {
 public:
  explicit TriColourMarker(const Simulation& simulation)
      : simulation_(simulation), colour_(simulation.end(), Colour::white) {
    shade_targets(Graph::roots);
  }

  bool is_done() const { return greys_.empty(); }
  bool is_white(Ref object) const {
    return object != Ref::null && colour_[object] == Colour::white;
  }

  void scan() {
    if (is_done()) return;
    const Ref object = greys_.front();
    greys_.pop();
    simulation_.show(Action::scan, object);
    shade_targets(object);
    colour_[object] = Colour::black;
    simulation_.show(Action::black, object);
  }

  /// An object is lost when a black one comes to point at it and every path to it from a grey one
  /// is then cut. Dijkstra's and Steele's barriers prevent the first, and Yuasa's the second.
  void run_barrier(Barrier barrier, const Turn& turn, Ref previous) {
    switch (barrier) {
      case Barrier::dijkstra:
        if (is_white(turn.target)) make_grey(turn.target);
        break;
      case Barrier::steele:
        if (colour_[turn.object] == Colour::black && is_white(turn.target)) {
          make_grey(turn.object);
        }
        break;
      case Barrier::yuasa:
        if (is_white(previous)) make_grey(previous);
        break;
      case Barrier::none:
        break;
    }
  }

 private:
  void shade_targets(Ref holder) {
    const Graph& graph = simulation_.graph;
    simulation_.budget.stop(graph.edges(holder).size());
    for (const Edge edge : graph.in_visit_order(holder)) {
      const Ephemeron* pair = graph.ephemeron(edge);
      if (pair != nullptr && (is_white(pair->table) || is_white(pair->key))) continue;
      if (is_white(graph.target(edge))) make_grey(graph.target(edge), edge);
    }
  }

  /// With no edge, it is the barrier's doing.
  void make_grey(Ref object, std::optional<Edge> edge = std::nullopt) {
    colour_[object] = Colour::grey;
    greys_.push(object);
    edge ? simulation_.show(Action::grey, *edge) : simulation_.show(Action::barrier, object);
  }

  const Simulation& simulation_;
  PerNode<Colour> colour_;
  std::queue<Ref> greys_;
};

bool names_garbage(std::span<const Turn> script, const Walk& reachable) {
  const auto is_garbage = [&](Ref object) { return object != Ref::null && !reachable.has(object); };
  return std::ranges::any_of(
      script, [&](const Turn& turn) { return is_garbage(turn.object) || is_garbage(turn.target); });
}

}  // namespace

Incremental mark_incrementally(const Simulation& original, Barrier barrier,
                               std::span<const Turn> script) {
  Budget& budget = original.budget;
  if (!script.empty() && names_garbage(script, find_reachable(original.graph, budget))) {
    budget.fail(Error::invalid_setting);
    return {};
  }

  // The script's stores are real, so they go to a copy of the heap.
  struct Copy {
    explicit Copy(const Graph& of) : heap(of.heap), graph(heap, of.origin) {}
    Heap heap;
    Graph graph;
  };
  const auto copy = script.empty() ? nullptr : std::make_unique<Copy>(original.graph);
  const Graph& graph = copy ? copy->graph : original.graph;
  const Simulation simulation{graph, budget, original.on_step};
  TriColourMarker marker(simulation);
  for (const Turn& turn : script) {
    if (budget.stop()) break;
    if (turn.object == Ref::null) {
      marker.scan();
      continue;
    }
    Heap& heap = copy->heap;
    const Name field = heap.names.intern(turn.field);
    const Ref previous = heap.load(turn.object, field).strong();
    heap.store(turn.object, field, turn.target);
    budget.stop(copy->graph.refresh(turn.object));
    if (simulation.is_watched()) {
      simulation.on_step({.kind = Action::store,
                          .object = graph.id(turn.target),
                          .slot = heap.slot(turn.object, field),
                          .number = graph.id(previous)},
                         {});
    }
    marker.run_barrier(barrier, turn, previous);
  }
  while (!marker.is_done() && !budget.stop()) marker.scan();

  const Walk reachable = find_reachable(graph, budget);
  Incremental outcome;
  for (Ref object = Ref::first; object < simulation.end() && !budget.stop(); ++object) {
    if (marker.is_white(object)) {
      simulation.show(Action::free, object);
      outcome.freed.push_back(object);
      if (reachable.has(object)) outcome.lost.push_back(object);
    } else if (!reachable.has(object)) {
      outcome.floating.push_back(object);
    }
  }
  return outcome;
}

}  // namespace hl::textbook
