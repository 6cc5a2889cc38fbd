#pragma once

#include <optional>
#include <vector>

#include "explain/dominators.hpp"

namespace hl {

struct CutQuestion {
  Slot source;  // the roots, or an object that dominates the targets
  std::span<const Slot> targets;
  bool nearest_source = false;
  bool programs_references_only = false;  // leave the runtime's internal ones alone
  bool ignore_fleeting = false;
  std::uint64_t most = max_bytes;
};

/// The fewest references to clear so that the source reaches no target: variables in visit order,
/// then fields by id and name. Nothing if that takes more than `most`.
std::optional<std::vector<Edge>> find_cut(const Graph& graph, const Dominators& dominators,
                                          const CutQuestion& question, Pace& pace);

/// The fewest references to clear so that an object is unreachable. Nothing if `pace` stops it.
std::optional<std::vector<Edge>> cut_from_roots(const Graph& graph, const Dominators& dominators,
                                                Slot object, bool nearest_roots, Pace& pace);

}  // namespace hl
