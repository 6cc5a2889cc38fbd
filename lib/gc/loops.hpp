#pragma once

#include "gc/runtime.hpp"

// The two operations that allocate in a loop. Collections can strike inside them and move objects,
// so they also show what every user of a moving collector must do: hold no stale reference.

namespace hl {

/// Allocates `count` objects, each linked to the next by its field "next", and gives the first.
Result<Id> chain(Runtime& runtime, std::uint64_t count, Bytes size);

struct Churn {
  std::uint64_t count;
  Bytes size;
  std::uint64_t keep;
  Ref holder;
  Name field;
};

/// Allocates `count` objects and stores every `keep`th in the holder's field. Gives the id of the
/// last one stored, or 0.
Result<Id> churn(Runtime& runtime, Churn loop);

}  // namespace hl
