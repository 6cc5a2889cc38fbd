#pragma once

#include "heap/heap.hpp"
#include "support/meter.hpp"

namespace hl {

/// Pays for work that reads every object, frame and field a few times over, garbage included. As
/// `Budget::stop`, it tells whether that work must not begin.
inline bool stop_before_reading(const Heap& heap, Budget& budget) {
  constexpr std::uint64_t places_per_unit = 4;
  if (budget.stop(heap.objects.count() + heap.roots.depth() / places_per_unit)) return true;
  std::uint64_t places = heap.finalizer_log.size() + places_per_unit * heap.ephemerons.all().size();
  const auto count = [&](const Fields& fields) {
    if (fields.spilled()) places += fields.all().size();
  };
  for (Ref ref = Ref::first; ref < heap.objects.end(); ++ref) count(heap.fields(ref));
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) {
    count(heap.fields(Scope{depth}));
  }
  return budget.stop(places / places_per_unit);
}

}  // namespace hl
