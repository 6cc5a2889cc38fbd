#include "gc/collector.hpp"

namespace hl {

constexpr std::uint64_t roots_per_unit_of_work = 16;

Error Collector::collect(Collection kind, Cause cause, const BeforeSweep* before_sweep) {
  const bool minor = kind == Collection::minor;

  // Decide what lives. The heap is only read, so it is safe to stop anywhere in this half.
  marker_.begin(minor ? heap_.first_young : Slot::first);
  if (const Error error = mark_from_roots(kind, cause); failed(error)) return error;
  choose_candidates();
  if (const Error error = mark_from_candidates(); failed(error)) return error;
  reserve_host_memory(kind);
  if (before_sweep != nullptr) {
    if (const Error error = (*before_sweep)(marker_.marks()); failed(error)) return error;
  }

  // Act on it. Nothing in this half can fail.
  heap_.observers.tell(&Observer::sweeping, kind, cause, marker_.marks());
  sweep(kind);
  run_finalizers();
  promote(minor ? age_survivors() : heap_.objects.end());

  ++(minor ? minors_ : majors_);
  if (!minor) restart_allocation_count();
  heap_.observers.tell(&Observer::collected, kind, cause, marker_.visited());
  return Error::none;
}

/// Visits each reference from outside the collection's scope that may lead into it.
template <class Visit>
void Collector::for_each_start(Collection kind, Visit&& visit) {
  if (kind == Collection::minor) {
    heap_.remembered.for_each([&](Place place) { visit(heap_.field(place).target); });
  } else {
    heap_.roots.for_each([&](Field& variable) { visit(variable.target); });
  }
  visit(heap_.roots.pinned);
}

Error Collector::mark_from_roots(Collection kind, Cause cause) {
  in_order_ = heap_.observers.want_every_step();
  if (in_order_) {
    if (const Error error = marker_.mark_roots_in_order(kind, cause); failed(error)) return error;
  }
  std::uint64_t starts = 0;
  for_each_start(kind, [&](Slot target) {
    marker_.shade(target);
    ++starts;
  });
  if (const Error error = meter_.spend(starts / roots_per_unit_of_work); failed(error))
    return error;
  return marker_.drain();
}

/// All are chosen before any is marked, so one that only another reaches is still a candidate.
void Collector::choose_candidates() {
  const Marks& marks = marker_.marks();
  candidates_.clear();
  for (const Finalizer& finalizer : heap_.objects.finalizers_from(marks.first())) {
    if (!finalizer.has_run && !marks.contains(finalizer.object)) candidates_.push_back(finalizer);
  }
}

/// A finalizer may read or revive its object, so that and all it reaches outlive this collection.
Error Collector::mark_from_candidates() {
  if (candidates_.empty()) return Error::none;
  if (in_order_) return marker_.mark_candidates_in_order(candidates_);
  for (const Finalizer& candidate : candidates_) marker_.shade(candidate.object);
  return marker_.drain();
}

/// Makes room for what finalizers and promotion will record.
void Collector::reserve_host_memory(Collection kind) {
  heap_.finalizer_log.reserve_more(candidates_.size());
  for (const Finalizer& candidate : candidates_) {
    if (candidate.revives_into != Name::none) heap_.claim(Scope::globals, candidate.revives_into);
  }
  const std::uint64_t promoted_references = kind == Collection::minor ? marker_.references() : 0;
  heap_.remembered.reserve(Scope::globals, candidates_.size() + promoted_references + 1);
}

/// Frees the unmarked objects by sliding the survivors down over them.
void Collector::sweep(Collection kind) {
  Marks& marks = marker_.marks();
  // Objects before the first gap stay where they are. Often that is most of them.
  const Slot first_gap = marks.first_unmarked();
  if (first_gap == marks.end()) return;

  // A major moves old objects, whose places the set lists, and leaves nothing young to remember.
  if (kind == Collection::major) heap_.refresh_remembered(marks.end());

  marks.count();
  const auto forward = [&](Slot& target) {
    if (target > first_gap) target = marks.new_slot(target);
  };
  for_each_start(kind, forward);
  for (Finalizer& candidate : candidates_) forward(candidate.object);

  Bytes surviving_bytes = 0;
  marks.for_each_from(marks.first(), [&](Slot survivor) {
    heap_.objects.fields(survivor).for_each([&](Field& field) { forward(field.target); });
    surviving_bytes += heap_.objects.size(survivor);
  });
  heap_.used_bytes = surviving_bytes + (kind == Collection::minor ? heap_.old_bytes : 0);

  forward(heap_.first_young);
  heap_.objects.compact(first_gap, marks);
}

/// These run after the sweep, so what they store only counts in the next collection.
void Collector::run_finalizers() {
  for (const Finalizer& candidate : candidates_) {
    heap_.observers.tell(&Observer::finalizing, candidate.object);
    heap_.objects.finalizers_from(candidate.object).front().has_run = true;
    heap_.finalizer_log.push_back(heap_.objects.id(candidate.object));
    if (candidate.revives_into != Name::none) {
      heap_.store(Scope::globals, candidate.revives_into, candidate.object);
    }
  }
}

/// Gives the end of the survivors that are now old enough. They are the first in the nursery,
/// because an earlier object has survived at least as many minors as a later one.
Slot Collector::age_survivors() {
  Slot old_enough_end = heap_.first_young;
  for (Slot slot = heap_.first_young; slot < heap_.objects.end(); ++slot) {
    if (++heap_.objects.header(slot).age >= settings_.promote_age) old_enough_end = slot + 1;
  }
  return old_enough_end;
}

/// Makes the young objects before `end` old. They stay put: the boundary moves past them.
void Collector::promote(Slot end) {
  heap_.observers.tell(&Observer::promoting, end);
  const Slot first_promoted = std::exchange(heap_.first_young, end);
  heap_.refresh_remembered(end);

  if (end == heap_.objects.end()) {
    heap_.old_bytes = heap_.used_bytes;
    return;
  }
  for (Slot promoted = first_promoted; promoted < end; ++promoted) {
    heap_.old_bytes += heap_.objects.size(promoted);
    // It may point at a survivor that stays young. No store made that reference old-to-young, so
    // the write barrier never saw it.
    Fields& fields = heap_.objects.fields(promoted);
    for (Position at = 0; at < fields.all().size(); ++at) {
      if (heap_.is_young(fields[at].target)) heap_.remembered.update({promoted, at}, fields, true);
    }
  }
}

// `flatten` compiles each kind with its phases inlined: a minor can run every few dozen
// allocations.
[[gnu::flatten, gnu::noinline]] Error Collector::minor(Cause cause,
                                                       const BeforeSweep* before_sweep) {
  return collect(Collection::minor, cause, before_sweep);
}

[[gnu::flatten, gnu::noinline]] Error Collector::major(Cause cause,
                                                       const BeforeSweep* before_sweep) {
  return collect(Collection::major, cause, before_sweep);
}

void Collector::trim() {
  heap_.objects.trim();
  heap_.remembered.trim();
  marker_.trim();
}

}  // namespace hl
