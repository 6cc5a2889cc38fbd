#include "textbook/incremental.hpp"

#include <queue>

#include "textbook/edited_references.hpp"

namespace hl::textbook {

namespace {

/// White is not yet reached, grey is reached but not scanned, and black is scanned.
enum class Colour : std::uint8_t { white, grey, black };

class TriColourMarker {
 public:
  TriColourMarker(const Simulation& simulation, EditedReferences& references)
      : simulation_(simulation), references_(references), colour_(simulation.end(), Colour::white) {
    for (const Reference& root : simulation.references.roots()) reach(root);
  }

  bool is_done() const { return greys_.empty(); }
  bool is_white(Slot object) const {
    return object != Slot::null && colour_[object] == Colour::white;
  }

  void scan() {
    if (is_done()) return;
    const Slot object = greys_.front();
    greys_.pop();
    simulation_.show({Action::scan, object});
    simulation_.pace.stop(
        references_.for_each_field(object, [&](const Reference& field) { reach(field); }));
    colour_[object] = Colour::black;
    simulation_.show({Action::black, object});
  }

  /// An object is lost when a black one comes to point at it and every path to it from a grey one
  /// is then cut. Dijkstra's and Steele's barriers prevent the first, and Yuasa's the second.
  void store(const Turn& turn, Barrier barrier) {
    const Slot previous = references_.store(turn.object, turn.field, turn.target);
    simulation_.show({Action::store, turn.target, {turn.object, turn.field, previous}});
    switch (barrier) {
      case Barrier::dijkstra:
        if (is_white(turn.target)) make_grey({Action::barrier, turn.target});
        break;
      case Barrier::steele:
        if (colour_[turn.object] == Colour::black && is_white(turn.target)) {
          make_grey({Action::barrier, turn.object});
        }
        break;
      case Barrier::yuasa:
        if (is_white(previous)) make_grey({Action::barrier, previous});
        break;
      case Barrier::none:
        break;
    }
  }

 private:
  void reach(const Reference& reference) {
    if (is_white(reference.target)) make_grey({Action::grey, reference.target, reference});
  }

  void make_grey(const Step& step) {
    colour_[step.object] = Colour::grey;
    greys_.push(step.object);
    simulation_.show(step);
  }

  const Simulation& simulation_;
  EditedReferences& references_;
  PerNode<Colour> colour_;
  std::queue<Slot> greys_;
};

bool names_garbage(std::span<const Turn> script, const PerNode<bool>& reachable) {
  const auto is_garbage = [&](Slot object) { return object != Slot::null && !reachable[object]; };
  return std::ranges::any_of(
      script, [&](const Turn& turn) { return is_garbage(turn.object) || is_garbage(turn.target); });
}

}  // namespace

Incremental mark_incrementally(const Simulation& simulation, Barrier barrier,
                               std::span<const Turn> script) {
  Pace& pace = simulation.pace;
  EditedReferences references(simulation.references);
  if (!script.empty() && names_garbage(script, references.find_reachable(pace))) {
    pace.fail(Error::invalid_setting);
    return {};
  }

  TriColourMarker marker(simulation, references);
  for (const Turn& turn : script) {
    if (pace.stop()) break;
    turn.object == Slot::null ? marker.scan() : marker.store(turn, barrier);
  }
  while (!marker.is_done() && !pace.stop()) marker.scan();

  const PerNode<bool> reachable = references.find_reachable(pace);
  Incremental outcome;
  for (Slot object = Slot::first; object < simulation.end() && !pace.stop(); ++object) {
    if (marker.is_white(object)) {
      simulation.show({Action::free, object});
      outcome.freed.push_back(object);
      if (reachable[object]) outcome.lost.push_back(object);
    } else if (!reachable[object]) {
      outcome.floating.push_back(object);
    }
  }
  return outcome;
}

}  // namespace hl::textbook
