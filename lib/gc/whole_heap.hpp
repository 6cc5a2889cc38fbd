#pragma once

#include "gc/meter.hpp"
#include "heap/heap.hpp"

namespace hl {

/// Pays for work that reads every object, frame and field a few times over, garbage included. As
/// `Pace::stop`, it tells whether that work must not begin.
inline bool stop_before_reading(const Heap& heap, Pace& pace) {
  constexpr std::uint64_t places_per_unit = 4;
  if (pace.stop(heap.objects.count() + heap.roots.depth() / places_per_unit)) return true;
  std::uint64_t places = heap.finalizer_log.size();
  const auto count = [&](const Fields& fields) {
    if (fields.spilled()) places += fields.all().size();
  };
  for (Slot slot = Slot::first; slot < heap.objects.end(); ++slot) count(heap.fields(slot));
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) {
    count(heap.fields(Scope{depth}));
  }
  return pace.stop(places / places_per_unit);
}

}  // namespace hl
