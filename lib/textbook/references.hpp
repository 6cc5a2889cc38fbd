#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "explain/graph.hpp"
#include "gc/meter.hpp"

namespace hl::textbook {

/// A field or variable, and what it points at.
struct Reference {
  Owner owner{};
  std::string_view name{};  // empty for no reference at all
  Slot target = Slot::null;
};

/// Every reference in a heap, in visit order. Valid until the heap changes.
class References {
 public:
  /// Incomplete, and not to be used, if `pace` has stopped.
  References(const Heap& viewed, Pace& pace);

  const Heap& heap;

  Slot end() const { return heap.objects.end(); }
  std::span<const Reference> roots() const { return of(Slot::null); }
  std::span<const Reference> of(Slot object) const {
    return {all_.begin() + starts_[object], all_.begin() + starts_[object + 1]};
  }

 private:
  void add_those_of(Owner owner);

  Table<Reference> all_;
  PerNode<std::size_t> starts_;
};

}  // namespace hl::textbook
