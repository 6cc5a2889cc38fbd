#pragma once

#include "explain/routes.hpp"

namespace hl {

/// Why an object is still in the heap. The first that applies is the one given.
enum class Reason : std::uint8_t { reachable, finalizer, old, held_by_old, garbage };

std::string_view text(Reason reason);

/// Every object's reason, and the shortest path that shows it.
class Reasons {
 public:
  Reasons(const Graph& graph, Pace& pace);

  Reason of(Slot object) const { return reasons_[object]; }
  const Routes& routes() const { return routes_; }

 private:
  void search(Reason reason, Pace& pace);
  void follow(Slot from);

  const Graph& graph_;
  Routes routes_;
  PerNode<Reason> reasons_;
  std::size_t searched_ = 0;
  std::vector<Position> unvisited_;
};

}  // namespace hl
