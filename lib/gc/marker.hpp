#pragma once

#include "gc/waiting_ephemerons.hpp"
#include "heap/heap.hpp"
#include "support/meter.hpp"

namespace hl {

/// Finds what is reachable. It is the same loop for both kinds of collection, which differ only in
/// scope and in where they start. It changes nothing in the heap.
///
/// In the usual colours: white is unmarked, grey is marked and waiting in the queue, and black is
/// marked with its fields scanned. A queue instead of recursion lets a list be any length.
class Marker {
 public:
  Marker(Heap& heap, Meter& meter) : heap_(heap), objects_(heap.objects), meter_(meter) {}

  /// Takes the host memory for marking this many objects. Marking itself then needs none.
  void reserve(std::size_t objects) {
    if (objects <= reserved_) [[likely]] {
      return;
    }
    marks_.reserve(objects);
    grey_.reset(objects);
    reserved_ = objects;
  }
  void reserve_for_ephemerons(std::size_t objects) {
    if (!heap_.ephemerons.empty()) waiting_.reserve(objects, heap_.ephemerons.all().size());
  }

  /// Makes every object from `first` on white. Earlier ones are out of scope.
  void begin(Ref first) {
    marks_.reset(first, objects_.end());
    grey_.reset(objects_.end() - first);  // an object turns grey at most once
    if (heap_.uses_weakness) ephemerons_ = heap_.ephemerons.mentioning(first);
    grey_end_ = 0;
    visited_ = 0;
    spilled_fields_ = 0;
  }

  void shade(Content content) { shade(content, marks_.first(), grey_end_); }

  /// From now on, marking an ephemeron's table and key shades its value.
  Error watch_ephemerons() {
    if (ephemerons_.empty()) return Error::none;
    waiting_.begin(ephemerons_, [&](const Ephemeron& pair) { shade(pair.value); });
    return meter_.spend(ephemerons_.size());
  }

  /// Scans grey objects until there are none.
  Error drain() {
    std::size_t next = 0;
    while (next < grey_end_) {
      const std::uint64_t work =
          ephemerons_.empty() ? scan<false>(next) : scan_with_ephemerons(next);
      if (const Error error = meter_.spend(work); failed(error)) return error;
    }
    grey_end_ = 0;
    return Error::none;
  }

  // The same marks, made in the order that a student works in, and told to the observers one by
  // one, as is what follows from them. See marker_in_order.cpp.
  Error mark_roots_in_order(Collection kind, Cause cause);
  Error mark_candidates_in_order(std::span<const Finalizer> candidates);

  Marks& marks() { return marks_; }
  std::uint64_t visited() const { return visited_; }

  /// An upper bound on the references that the marked objects hold.
  std::uint64_t references() const { return 2 * visited_ + spilled_fields_; }

  void trim() {
    grey_.clear();
    grey_.trim(objects_.count());
    reserved_ = std::min<std::size_t>(reserved_, objects_.count());
  }

 private:
  static constexpr std::size_t prefetch_distance = 12;

  using References = std::vector<std::pair<Slot, Ref>>;
  Error mark_depth_first(References starts, bool is_first_phase);
  void tell_of_dead_weak_references(Collection kind) const;
  void tell_of_dead_ephemerons() const;

  /// Weak references and scalars keep nothing alive, so they are passed over, as null is.
  void shade(Content content, Ref first, std::size_t& grey_end) {
    if (!content.leads_to_or_past(first)) return;
    const Ref target = content.as_strong();
    if (marks_.contains(target)) return;
    marks_.insert(target);
    grey_[grey_end++] = target;
  }

  [[gnu::noinline]] std::uint64_t scan_with_ephemerons(std::size_t& next) {
    return scan<true>(next);
  }

  /// Blackens a bounded number of objects from `next` on, and gives the work that took.
  template <bool with_ephemerons>
  std::uint64_t scan(std::size_t& next) {
    const Ref first = marks_.first();
    std::size_t grey_end = grey_end_;
    std::uint64_t scanned = 0;
    std::uint64_t spilled = 0;
    for (; next < grey_end && scanned < Meter::stretch; ++scanned) {
      const Ref object = grey_[next++];
      Fields& fields = objects_.fields(object);
      if (next == grey_end) {
        next = grey_end = 0;  // the queue is empty, so start again at its front
      } else if (next + prefetch_distance < grey_end) {
        __builtin_prefetch(&objects_.fields(grey_[next + prefetch_distance]));
      }
      if (fields.spilled()) spilled += fields.all().size();
      fields.for_each([&](const Field& field) { shade(field.content, first, grey_end); });
      if constexpr (with_ephemerons) {
        waiting_.wake(object, [&](const Ephemeron& pair) { shade(pair.value, first, grey_end); });
      }
    }
    grey_end_ = grey_end;
    visited_ += scanned;
    spilled_fields_ += spilled;
    return scanned + spilled;
  }

  Heap& heap_;
  Objects& objects_;
  Meter& meter_;
  Marks marks_;
  Table<Ref> grey_;
  std::span<const Ephemeron> ephemerons_;  // those that this collection can affect
  WaitingEphemerons waiting_{marks_};
  std::size_t grey_end_ = 0;
  std::size_t reserved_ = 0;
  std::uint64_t visited_ = 0;
  std::uint64_t spilled_fields_ = 0;
};

}  // namespace hl
