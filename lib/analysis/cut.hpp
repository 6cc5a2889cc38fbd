#pragma once

#include <optional>
#include <vector>

#include "analysis/dominators.hpp"

namespace hl {

struct CutQuestion {
  Ref source;  // the roots, or an object that dominates the targets
  std::span<const Ref> targets;
  bool nearest_source = false;
  bool programs_references_only = false;  // leave the runtime's internal ones alone
  bool ignore_transient = false;
  std::uint64_t most = max_bytes;
};

/// The fewest references to clear so that the source reaches no target: variables in visit order,
/// then fields by id and name. Nothing if that takes more than `most`.
std::optional<std::vector<Edge>> find_cut(const Graph& graph, const Dominators& dominators,
                                          const CutQuestion& question, Budget& budget);

/// `find_cut` takes an ephemeron's value to live as long as its key, so its cut always works. But
/// it may have cut off the table too, and then needs less. This leaves no reference to spare.
void drop_spare_references(const Graph& graph, std::span<const Ref> targets, std::vector<Edge>& cut,
                           Budget& budget);

/// The fewest references to clear so that an object is unreachable. Nothing if `budget` stops it.
std::optional<std::vector<Edge>> cut_from_roots(const Graph& graph, const Dominators& dominators,
                                                Ref object, bool nearest_roots, Budget& budget);

}  // namespace hl
