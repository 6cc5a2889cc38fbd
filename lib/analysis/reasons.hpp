#pragma once

#include "analysis/walk.hpp"

namespace hl {

/// Why an object is still in the heap. The first that applies is the one given.
enum class Reason : std::uint8_t { reachable, finalizer, old, held_by_old, garbage };

std::string_view text(Reason reason);

/// Every object's reason, and the shortest path that shows it.
class Reasons {
 public:
  Reasons(const Graph& graph, Budget& budget);

  Reason of(Ref object) const { return reasons_[object]; }
  const Walk& routes() const { return routes_; }

 private:
  void search(Reason reason, Budget& budget);

  Walk routes_;
  PerNode<Reason> reasons_;
};

}  // namespace hl
