#include "machine/event_log.hpp"

#include "gc/marks.hpp"
#include "support/guarded.hpp"

namespace hl {

namespace {
using Kind = Event::Kind;
}  // namespace

void EventLog::summarise_after(std::size_t run) {
  constexpr std::size_t runs_kept = 15;
  summarising_ = true;
  longest_run_ = run;
  most_events_ = runs_kept * run;
}

std::span<const Event> EventLog::events() {
  forget_abandoned_collection();
  if (dropped_ == 0) return events_;
  // It lies just past the end, so that the log can go on counting if it is not cleared.
  events_.reserve_more(1);
  *events_.end() = {.kind = Kind::dropped, .number = summarising_ ? 0 : dropped_};
  return {events_.begin(), events_.size() + 1};
}

void EventLog::clear() {
  events_.clear();
  events_.trim();
  dropped_ = run_ = 0;
  before_collection_.reset();
}

void EventLog::mark_names(std::vector<bool>& used) const {
  for (const Event& event : events_) {
    used[index(event.slot.name)] = used[index(event.scalar.interned_scalar())] = true;
  }
}

void EventLog::add(Event event) noexcept {
  if (dropped_ != 0 || events_.size() == most_events_) {
    ++dropped_;
    return;
  }
  event.collection = collection_;
  event.cause = cause_;
  if (summarising_) {
    // A loop's allocations and stores alternate, and make one run.
    const Kind kind = event.kind < Kind::pop_frame ? Kind::alloc : event.kind;
    run_ = std::exchange(run_kind_, kind) == kind ? run_ + 1 : 1;
    if (run_ > longest_run_ + 1) {
      // Only a loop's run can go on without end.
      if (++events_.back().number > 1'000'000 && kind == Kind::alloc) ++dropped_;
      return;
    }
    if (run_ > longest_run_) event = {.kind = Kind::folded, .number = 1};
  }
  guarded([&] { events_.push_back(event); },
          [&](Error) {
            ++dropped_;
            starved_ = true;
          });
}

void EventLog::forget_abandoned_collection() noexcept {
  if (!before_collection_) return;
  events_.truncate(before_collection_->events);
  dropped_ = before_collection_->dropped;
  run_ = 0;
  before_collection_.reset();
}

void EventLog::allocated(Ref first, std::uint32_t /*count*/) noexcept {
  forget_abandoned_collection();
  add({.kind = Kind::alloc, .object = id(first), .number = heap_.objects.size(first)});
}

void EventLog::storing(const Slot& slot, Content previous, Content value) noexcept {
  forget_abandoned_collection();
  Event event{.kind = Kind::store,
              .object = id(value.target()),
              .slot = slot,
              .number = id(previous.target())};
  if (slot.is_ephemeron()) event.kind = Kind::store_ephemeron;
  if (value.is_weak()) event.kind = Kind::store_weak;
  if (value.is_scalar()) {
    event.kind = Kind::store_value;
    event.scalar = value;
  }
  add(event);
  if (is_in_old_object(slot) && heap_.is_young(value.strong())) {
    add({.kind = Kind::barrier, .object = event.object, .slot = slot});
  }
}

void EventLog::popping_frame() noexcept {
  forget_abandoned_collection();
  const auto holds = [](const Field& local) { return local.target() != Ref::null; };
  if (std::ranges::any_of(heap_.fields(heap_.roots.top()).all(), holds)) {
    add({.kind = Kind::pop_frame, .number = heap_.roots.depth()});
  }
}

void EventLog::collecting(Collection kind, Cause cause) noexcept {
  forget_abandoned_collection();
  before_collection_ = Extent{events_.size(), dropped_};
  collection_ = kind;
  cause_ = cause;
  has_candidates_ = false;
  const auto& setting = cause == Cause::rate ? settings_.collect_every : settings_.limit;
  add({.kind = Kind::begin, .number = heap_.used_bytes, .other = setting.value_or(0)});
}

void EventLog::marked(Ref object, const Slot& from) noexcept {
  add({.kind = Kind::mark,
       .from_old = collection_ == Collection::minor && is_in_old_object(from),
       .for_finalizer = has_candidates_,
       .object = id(object),
       .slot = from});
}

void EventLog::clearing_weak(const Slot& slot, Ref target) noexcept {
  add({.kind = Kind::clear_weak, .object = id(target), .slot = slot});
}

void EventLog::removing_ephemeron(const Slot& slot, Ref value) noexcept {
  add({.kind = Kind::remove_ephemeron, .object = id(value), .slot = slot});
}

void EventLog::chose_candidate(Ref object) noexcept {
  has_candidates_ = true;
  add({.kind = Kind::candidate, .object = id(object)});
}

void EventLog::freeing(Collection /*kind*/, Cause /*cause*/, const Marks& marks) noexcept {
  before_collection_.reset();
  if (!wants_every_step()) return;
  for (Ref object = marks.first_unmarked(); object < marks.end(); ++object) {
    if (marks.contains(object)) continue;
    add({.kind = Kind::free, .object = id(object), .number = heap_.objects.size(object)});
  }
}

void EventLog::finalizing(Ref object) noexcept {
  const Slot revived{.name = heap_.objects.finalizer(object)->revives_into};
  add({.kind = Kind::finalize, .object = id(object), .slot = revived});
}

void EventLog::promoting(Ref end) noexcept {
  if (!wants_every_step()) return;
  const Objects& objects = heap_.objects;
  for (Ref object = heap_.first_young; collection_ == Collection::minor && object < objects.end();
       ++object) {
    add({.kind = Kind::age, .object = id(object), .number = objects.header(object).age});
  }
  for (Ref object = heap_.first_young; object < end; ++object) {
    add({.kind = Kind::promote, .object = id(object), .number = settings_.promote_age});
  }
}

void EventLog::collected(Collection /*kind*/, Cause /*cause*/, std::uint64_t visited) noexcept {
  add({.kind = Kind::end, .number = heap_.used_bytes, .other = visited});
}

}  // namespace hl
