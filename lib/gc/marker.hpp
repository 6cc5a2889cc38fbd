#pragma once

#include "gc/marks.hpp"
#include "gc/meter.hpp"
#include "heap/heap.hpp"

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

  /// Makes every object from `first` on white. Earlier ones are out of scope.
  void begin(Slot first) {
    marks_.reset(first, objects_.end());
    grey_.reset(objects_.end() - first);  // an object turns grey at most once
    grey_end_ = 0;
    visited_ = 0;
    spilled_fields_ = 0;
  }

  void shade(Slot target) { shade(target, grey_end_); }

  /// Scans grey objects until there are none.
  Error drain() {
    std::size_t next = 0;
    while (next < grey_end_) {
      if (const Error error = meter_.spend(scan_stretch(next)); failed(error)) return error;
    }
    grey_end_ = 0;
    return Error::none;
  }

  // The same marks, made in the order that a student works in, and told to the observers one by
  // one. See marker_in_order.cpp.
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

  struct Reference {
    Owner owner;
    Name name;
    Slot target;
  };
  Error mark_depth_first(std::span<const Reference> starts);

  void shade(Slot target, std::size_t& grey_end) {
    if (!marks_.in_scope(target) || marks_.contains(target)) return;
    marks_.insert(target);
    grey_[grey_end++] = target;
  }

  /// Blackens a bounded number of objects from `next` on, and gives the work that took.
  std::uint64_t scan_stretch(std::size_t& next) {
    std::size_t grey_end = grey_end_;
    std::uint64_t scanned = 0;
    std::uint64_t spilled = 0;
    for (; next < grey_end && scanned < Meter::stretch; ++scanned) {
      Fields& fields = objects_.fields(grey_[next++]);
      if (next == grey_end) {
        next = grey_end = 0;  // a list then reuses one entry
      } else if (next + prefetch_distance < grey_end) {
        __builtin_prefetch(&objects_.fields(grey_[next + prefetch_distance]));
      }
      if (fields.spilled()) spilled += fields.all().size();
      fields.for_each([&](const Field& field) { shade(field.target, grey_end); });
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
  Table<Slot> grey_;
  std::size_t grey_end_ = 0;
  std::size_t reserved_ = 0;
  std::uint64_t visited_ = 0;
  std::uint64_t spilled_fields_ = 0;
};

}  // namespace hl
