#pragma once

#include "gc/allocator.hpp"
#include "gc/collector.hpp"

namespace hl {

/// A heap with everything that manages it.
struct Runtime {
  explicit Runtime(Names& names) : heap(names) {}
  /// Starts from a copy of a heap, to try something out on.
  // NOLINTNEXTLINE(modernize-pass-by-value): moving a heap would copy it again
  explicit Runtime(const Heap& original) : heap(original) {}
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  Heap heap;
  Settings settings;
  Meter meter;
  Collector collector{heap, settings, meter};
  Allocator allocator{heap, collector, settings, meter};
};

}  // namespace hl
