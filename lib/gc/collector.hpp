#pragma once

#include <functional>

#include "gc/marker.hpp"
#include "gc/settings.hpp"
#include "gc/weak_processor.hpp"
#include "heap/heap.hpp"
#include "support/meter.hpp"

namespace hl {

/// A generational mark-and-compact collector. Start reading at `collect` in collector.cpp.
///
/// A major collection considers every object and starts from the roots. A minor one considers only
/// the nursery, and assumes that every old object is alive. It starts from the remembered set, so
/// even a dead old object keeps a young one.
///
/// An object is born young with age 0. Each minor that it survives adds one, and at `promote_age`
/// it becomes old. A major makes every survivor old at once. Nothing becomes young again.
///
/// A collection happens whole or not at all: everything that can fail comes before any change.
class Collector {
 public:
  /// Sees the marks just before the garbage is freed, while it still has ids. An error that it
  /// returns calls the collection off.
  using BeforeFreeing = std::function<Error(const Marks&)>;

  Collector(Heap& heap, const Settings& settings, Meter& meter)
      : heap_(heap), settings_(settings), meter_(meter), marker_(heap, meter) {}

  Error minor(Cause cause, const BeforeFreeing* before_freeing = nullptr);
  Error major(Cause cause, const BeforeFreeing* before_freeing = nullptr);

  /// Is told of `freeing` alone. Unlike the heap's observers, it does not slow every store down.
  Observer* freeing_observer = nullptr;

  std::uint64_t minors() const { return minors_; }
  std::uint64_t majors() const { return majors_; }
  std::uint64_t allocations_since_major() const {
    return heap_.objects.last_id() - last_id_at_major_;
  }

  /// Imported objects are not allocations.
  void restart_allocation_count() { last_id_at_major_ = heap_.objects.last_id(); }

  /// Call before the heap grows, so that the memory to collect it is there when the host has no
  /// more.
  void prepare_for(std::uint32_t more_objects) {
    const std::size_t objects = heap_.objects.count() + more_objects;
    marker_.reserve(objects);
    if (heap_.uses_weakness) [[unlikely]] {
      prepare_for_weakness(objects);
    }
  }

  /// Gives the host back the memory of objects that are gone.
  void trim();

 private:
  void prepare_for_weakness(std::size_t objects);
  Error collect(Collection kind, Cause cause, const BeforeFreeing* before_freeing);

  template <class Visit>
  void for_each_start(Collection kind, Visit&& visit);

  Error mark_from_roots(Collection kind, Cause cause);
  void choose_candidates();
  Error mark_from_candidates();
  void reserve_host_memory(Collection kind);
  void compact(Collection kind);
  void run_finalizers();
  Ref age_survivors();
  void promote(Ref end);

  Heap& heap_;
  const Settings& settings_;
  Meter& meter_;
  Marker marker_;
  WeakProcessor weak_{heap_, marker_.marks()};
  Table<Finalizer> candidates_;
  bool in_order_ = false;  // whether someone is following this collection step by step
  std::uint64_t minors_ = 0;
  std::uint64_t majors_ = 0;
  Id last_id_at_major_ = 0;
};

}  // namespace hl
