#pragma once

#include <vector>

#include "analysis/dominators.hpp"

namespace hl {

struct Remedy {
  std::vector<Edge> references;  // none if the program has no way to let go
  Amount freed;                  // of what is reachable now
  bool after_return = false;     // running or compiled code holds it too, for now
  unsigned collections = 1;      // the majors that it takes; finalizers need more than one
};

/// Finds a few references, as near to `tops` as can be, whose clearing lets go of them all. Then it
/// clears them in a copy of the heap and collects, to see what that really frees. `tops` must share
/// their nearest dominator. If that is `container`, the cure is to drop it, not to empty it.
Remedy find_remedy(const Graph& graph, const Dominators& dominators, std::span<const Ref> tops,
                   Ref container, Budget& budget);

}  // namespace hl
