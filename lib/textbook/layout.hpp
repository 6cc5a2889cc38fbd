#pragma once

#include <vector>

#include "analysis/graph.hpp"

namespace hl::textbook {

struct Hole {
  Bytes address;
  Bytes size;
};

/// Where each object sits before a collection. HeapLab's own heap has no addresses, so the textbook
/// collectors are given some.
class Layout {
 public:
  /// Packs the objects in id order from `start`, unless `placed` has an address for each. Invalid
  /// if two overlap or one is below `start`; too large if one ends past `max_bytes`.
  Error arrange(const Heap& heap, Bytes start, Bytes header,
                const PerNode<Bytes>* placed = nullptr);

  /// The free runs between `base` and `end` when only the `kept` objects remain.
  std::vector<Hole> holes(const PerNode<bool>& kept) const;

  Bytes base = 0;
  Bytes end = 0;  // just past the last object
  PerNode<Bytes> address;
  PerNode<Bytes> size;  // with the header
  std::vector<Ref> by_address;
};

/// The outcome of a collector that works with addresses.
struct Rearrangement {
  Table<Ref> visited;  // the survivors, in the order first reached
  std::vector<Ref> freed;
  PerNode<Bytes> address;  // of each survivor, afterwards
  std::vector<Hole> holes;
  Bytes bytes_moved = 0;
};

}  // namespace hl::textbook
