#include "gc/collector.hpp"

namespace hl {

constexpr std::uint64_t roots_per_unit_of_work = 16;

Error Collector::collect(Collection kind, Cause cause, const BeforeFreeing* before_freeing) {
  const bool minor = kind == Collection::minor;

  // Decide what lives. The heap is only read, so it is safe to stop anywhere in this half.
  marker_.begin(minor ? heap_.first_young : Ref::first);
  if (const Error error = mark_from_roots(kind, cause); failed(error)) return error;
  if (heap_.uses_weakness) weak_.note_reachable();
  choose_candidates();
  if (const Error error = mark_from_candidates(); failed(error)) return error;
  reserve_host_memory(kind);
  if (before_freeing != nullptr) {
    if (const Error error = (*before_freeing)(marker_.marks()); failed(error)) return error;
  }

  // Act on it. Nothing in this half can fail.
  heap_.observers.tell(&Observer::freeing, kind, cause, marker_.marks());
  if (freeing_observer != nullptr) freeing_observer->freeing(kind, cause, marker_.marks());
  if (heap_.uses_weakness) weak_.clear_dead(kind);
  compact(kind);
  run_finalizers();
  promote(minor ? age_survivors() : heap_.objects.end());

  ++(minor ? minors_ : majors_);
  if (!minor) restart_allocation_count();
  heap_.observers.tell(&Observer::collected, kind, cause, marker_.visited());
  return Error::none;
}

/// Visits each variable or field outside the collection's scope that may lead into it.
template <class Visit>
void Collector::for_each_start(Collection kind, Visit&& visit) {
  if (kind == Collection::minor) {
    heap_.remembered.for_each([&](Place place) { visit(heap_.field(place).content); });
  } else {
    heap_.roots.for_each([&](Field& variable) { visit(variable.content); });
  }
}

Error Collector::mark_from_roots(Collection kind, Cause cause) {
  in_order_ = heap_.observers.want_every_step();
  const Error error =
      in_order_ ? marker_.mark_roots_in_order(kind, cause) : marker_.watch_ephemerons();
  if (failed(error)) return error;
  std::uint64_t starts = 0;
  for_each_start(kind, [&](Content start) {
    marker_.shade(start);
    ++starts;
  });
  marker_.shade(heap_.roots.pinned);
  const Error unpaid = meter_.spend((starts + 1) / roots_per_unit_of_work);
  return failed(unpaid) ? unpaid : marker_.drain();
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
  if (in_order_) return marker_.mark_candidates_in_order(candidates_);
  if (candidates_.empty()) return Error::none;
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

/// Frees the unmarked objects by sliding the survivors down over them. First, every reference to a
/// survivor is forwarded: changed to where that object is about to be.
void Collector::compact(Collection kind) {
  Marks& marks = marker_.marks();
  // Objects before the first gap stay where they are. Often that is most of them.
  const Ref first_gap = marks.first_unmarked();
  if (first_gap == marks.end()) return;

  // A major leaves nothing young, so empty the remembered set now, before its old objects move.
  if (kind == Collection::major) heap_.refresh_remembered(marks.end());

  marks.count();
  const auto forward = [&](Ref& target) {
    if (target > first_gap) target = marks.new_ref(target);
  };
  const auto forward_strong = [&](Content& content) {
    if (content.leads_to_or_past(first_gap)) content = marks.new_ref(content.as_strong());
  };
  for_each_start(kind, forward_strong);
  forward(heap_.roots.pinned);
  if (heap_.uses_weakness) weak_.forward(kind);
  for (Finalizer& candidate : candidates_) forward(candidate.object);

  Bytes surviving_bytes = 0;
  marks.for_each_from(marks.first(), [&](Ref survivor) {
    heap_.objects.fields(survivor).for_each([&](Field& field) { forward_strong(field.content); });
    surviving_bytes += heap_.objects.size(survivor);
  });
  heap_.used_bytes = surviving_bytes + (kind == Collection::minor ? heap_.old_bytes : 0);

  forward(heap_.first_young);
  heap_.objects.compact(first_gap, marks);
}

/// These run after the garbage is freed, so what they store only counts in the next collection.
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
Ref Collector::age_survivors() {
  Ref old_enough_end = heap_.first_young;
  for (Ref ref = heap_.first_young; ref < heap_.objects.end(); ++ref) {
    if (++heap_.objects.header(ref).age >= settings_.promote_age) old_enough_end = ref + 1;
  }
  return old_enough_end;
}

/// Makes the young objects before `end` old. They stay put: the boundary moves past them.
void Collector::promote(Ref end) {
  heap_.observers.tell(&Observer::promoting, end);
  const Ref first_promoted = std::exchange(heap_.first_young, end);
  heap_.refresh_remembered(end);
  if (heap_.uses_weakness) heap_.ephemerons.set_aside_old(end);

  if (end == heap_.objects.end()) {
    heap_.old_bytes = heap_.used_bytes;
    return;
  }
  for (Ref promoted = first_promoted; promoted < end; ++promoted) {
    heap_.old_bytes += heap_.objects.size(promoted);
    // It may point at a survivor that stays young. No store made that reference old-to-young, so
    // the write barrier never saw it.
    Fields& fields = heap_.objects.fields(promoted);
    for (Position at = 0; at < fields.all().size(); ++at) {
      if (!heap_.is_young(fields[at].content.target())) continue;
      heap_.remembered.list({promoted, at}, fields[at]);
      heap_.remembered.update({promoted, at}, fields, !fields[at].content.is_weak());
    }
  }
}

// `flatten` compiles each kind with its phases inlined: a minor can run every few dozen
// allocations, and this makes `churn` a fifth quicker.
[[gnu::flatten, gnu::noinline]] Error Collector::minor(Cause cause,
                                                       const BeforeFreeing* before_freeing) {
  return collect(Collection::minor, cause, before_freeing);
}

[[gnu::flatten, gnu::noinline]] Error Collector::major(Cause cause,
                                                       const BeforeFreeing* before_freeing) {
  return collect(Collection::major, cause, before_freeing);
}

[[gnu::noinline]] void Collector::prepare_for_weakness(std::size_t objects) {
  marker_.reserve_for_ephemerons(objects);
  weak_.reserve(objects);
}

void Collector::trim() {
  heap_.objects.trim();
  heap_.remembered.trim();
  marker_.trim();
}

}  // namespace hl
