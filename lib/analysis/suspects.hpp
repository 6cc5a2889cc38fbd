#pragma once

#include <vector>

#include "analysis/blame.hpp"
#include "analysis/walk.hpp"

namespace hl {

/// A place where memory accumulates.
struct Suspect {
  enum class Shape : std::uint8_t {
    collection,  // one holder with many like objects
    linked,      // like objects that hold each other: a list, a tree, a chain of closures
    large,       // a single object
  };

  Shape shape;
  Ref object;             // where it accumulates
  Ref holder;             // for a collection: what points at the members, perhaps the roots
  std::vector<Ref> tops;  // the pile is their subtrees
  Ref example;            // of what piles up
  std::uint64_t count;
  Bytes bytes;
};

/// Largest first.
std::vector<Suspect> find_suspects(const Graph& graph, const Dominators& dominators,
                                   const Blame& blame, const Walk& routes, Budget& budget);

}  // namespace hl
