#include "gc/weak_processor.hpp"

// Most heaps need none of this, so `noinline` keeps it out of the flattened collections.

namespace hl {

/// Visits each weak reference that outlasts the collection and may lead into its scope.
template <class Visit>
void WeakProcessor::for_each_weak_reference(Collection kind, Visit&& visit) {
  const auto visit_if_weak = [&](Place place) {
    Content& content = heap_.field(place).content;
    if (content.is_weak()) visit(place, content);
  };
  if (kind == Collection::minor) heap_.remembered.for_each(visit_if_weak);
  marks_.for_each_from(marks_.first(), [&](Ref holder) {
    for (Position at = 0; at < heap_.fields(holder).all().size(); ++at) visit_if_weak({holder, at});
  });
}

[[gnu::noinline]] void WeakProcessor::note_reachable() { reachable_.copy(marks_); }

[[gnu::noinline]] void WeakProcessor::clear_dead(Collection kind) {
  for_each_weak_reference(kind, [&](Place place, Content& content) {
    if (reachable_.is_live(content.weak())) return;
    content = Ref::null;
    heap_.fields(place.owner).vacate(place.position);
  });
  heap_.ephemerons.remove_if(marks_.first(), [&](const Ephemeron& pair) {
    return !marks_.is_live(pair.key) || !marks_.is_live(pair.table);
  });
}

[[gnu::noinline]] void WeakProcessor::forward(Collection kind) {
  const auto moved = [&](Ref object) {
    return marks_.in_scope(object) ? marks_.new_ref(object) : object;
  };
  for_each_weak_reference(kind, [&](Place /*place*/, Content& content) {
    content = Content::weak_reference(moved(content.weak()));
  });
  for (Ephemeron& pair : heap_.ephemerons.mentioning(marks_.first())) {
    pair = {moved(pair.table), moved(pair.key), moved(pair.value)};
  }
}

}  // namespace hl
