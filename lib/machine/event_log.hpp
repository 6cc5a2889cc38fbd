#pragma once

#include "gc/settings.hpp"
#include "machine/event.hpp"

namespace hl {

/// Keeps what happens to a heap as events, up to a limit.
class EventLog : public Observer {
 public:
  EventLog(const Heap& heap, const Settings& settings) : heap_(heap), settings_(settings) {}

  /// Makes the log suit a reader: a run of like events is cut short after `run` of them. Once the
  /// log is full it stops asking for every step, so that a long loop runs at full speed.
  void summarise_after(std::size_t run);

  std::span<const Event> events();
  void clear();
  /// Whether it has ever dropped an event for lack of host memory.
  bool was_starved() const { return starved_; }
  void mark_names(std::vector<bool>& used) const;

  bool wants_every_step() const noexcept override { return !summarising_ || dropped_ == 0; }
  void allocated(Ref first, std::uint32_t count) noexcept override;
  void storing(const Slot& slot, Content previous, Content value) noexcept override;
  void popping_frame() noexcept override;
  void collecting(Collection kind, Cause cause) noexcept override;
  void marked(Ref object, const Slot& from) noexcept override;
  void clearing_weak(const Slot& slot, Ref target) noexcept override;
  void removing_ephemeron(const Slot& slot, Ref value) noexcept override;
  void chose_candidate(Ref object) noexcept override;
  void freeing(Collection kind, Cause cause, const Marks& marks) noexcept override;
  void finalizing(Ref object) noexcept override;
  void promoting(Ref end) noexcept override;
  void collected(Collection kind, Cause cause, std::uint64_t visited) noexcept override;

 private:
  struct Extent {
    std::size_t events;
    std::uint64_t dropped;
  };

  Id id(Ref object) const { return heap_.objects.id(object); }
  bool is_in_old_object(const Slot& slot) const {
    return slot.object != 0 && !slot.is_ephemeron() && slot.object <= id(heap_.first_young - 1);
  }
  void add(Event event) noexcept;
  void forget_abandoned_collection() noexcept;

  const Heap& heap_;
  const Settings& settings_;
  Table<Event> events_;
  std::size_t most_events_ = 1'000'000;
  std::uint64_t dropped_ = 0;

  bool starved_ = false;
  bool summarising_ = false;
  std::size_t longest_run_ = 0;
  std::size_t run_ = 0;
  Event::Kind run_kind_{};

  Collection collection_{};
  Cause cause_{};
  bool has_candidates_ = false;
  std::optional<Extent> before_collection_;  // set until the collection is certain to happen
};

}  // namespace hl
