#include "steps/event_log.hpp"

#include "gc/marks.hpp"
#include "heap/guarded.hpp"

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
  for (const Event& event : events_) used[index(event.slot.name)] = true;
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
    const Kind kind = event.kind <= Kind::barrier ? Kind::alloc : event.kind;
    run_ = std::exchange(run_kind_, kind) == kind ? run_ + 1 : 1;
    if (run_ > longest_run_ + 1) {
      // Only a loop's run can go on without end.
      if (++events_.back().number > 1'000'000 && kind == Kind::alloc) ++dropped_;
      return;
    }
    if (run_ > longest_run_) event = {.kind = Kind::folded, .number = 1};
  }
  guarded([&] { events_.push_back(event); }, [&](Error) { ++dropped_; });
}

void EventLog::forget_abandoned_collection() noexcept {
  if (!before_collection_) return;
  events_.truncate(before_collection_->events);
  dropped_ = before_collection_->dropped;
  run_ = 0;
  before_collection_.reset();
}

void EventLog::allocated(Slot first, std::uint32_t /*count*/) noexcept {
  forget_abandoned_collection();
  add({.kind = Kind::alloc, .object = id(first), .number = heap_.objects.size(first)});
}

void EventLog::storing(Owner owner, Name name, Slot previous, Slot value) noexcept {
  forget_abandoned_collection();
  const Holding slot = Holding::of(heap_, owner, name);
  add({.kind = Kind::store, .object = id(value), .slot = slot, .number = id(previous)});
  if (owner.is_object() && !heap_.is_young(owner.object()) && heap_.is_young(value)) {
    add({.kind = Kind::barrier, .object = id(value), .slot = slot});
  }
}

void EventLog::popping_frame() noexcept {
  forget_abandoned_collection();
  const auto holds = [](const Field& local) { return local.target != Slot::null; };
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

void EventLog::marked(Slot object, Owner from, Name name) noexcept {
  add({.kind = Kind::mark,
       .from_old =
           collection_ == Collection::minor && from.is_object() && !heap_.is_young(from.object()),
       .for_finalizer = has_candidates_,
       .object = id(object),
       .slot = Holding::of(heap_, from, name)});
}

void EventLog::chose_candidate(Slot object) noexcept {
  has_candidates_ = true;
  add({.kind = Kind::candidate, .object = id(object)});
}

void EventLog::sweeping(Collection /*kind*/, Cause /*cause*/, const Marks& marks) noexcept {
  before_collection_.reset();
  if (!wants_every_step()) return;
  for (Slot slot = marks.first_unmarked(); slot < marks.end(); ++slot) {
    if (marks.contains(slot)) continue;
    add({.kind = Kind::free, .object = id(slot), .number = heap_.objects.size(slot)});
  }
}

void EventLog::finalizing(Slot object) noexcept {
  const Holding revived{.name = heap_.objects.finalizer(object)->revives_into};
  add({.kind = Kind::finalize, .object = id(object), .slot = revived});
}

void EventLog::promoting(Slot end) noexcept {
  if (!wants_every_step()) return;
  const Objects& objects = heap_.objects;
  for (Slot slot = heap_.first_young; collection_ == Collection::minor && slot < objects.end();
       ++slot) {
    add({.kind = Kind::age, .object = id(slot), .number = objects.header(slot).age});
  }
  for (Slot slot = heap_.first_young; slot < end; ++slot) {
    add({.kind = Kind::promote, .object = id(slot), .number = settings_.promote_age});
  }
}

void EventLog::collected(Collection /*kind*/, Cause /*cause*/, std::uint64_t visited) noexcept {
  add({.kind = Kind::end, .number = heap_.used_bytes, .other = visited});
}

}  // namespace hl
