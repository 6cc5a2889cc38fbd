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
/// then fields by id and name. Nothing if that takes more than `most`. Where ephemerons are
/// involved, none of the references can be spared, but a different set may be smaller.
std::optional<std::vector<Edge>> find_cut(const Graph& graph, const Dominators& dominators,
                                          const CutQuestion& question, Budget& budget);

/// The fewest references to clear so that an object is unreachable. Nothing if `budget` stops it.
std::optional<std::vector<Edge>> cut_from_roots(const Graph& graph, const Dominators& dominators,
                                                Ref object, bool nearest_roots, Budget& budget);

}  // namespace hl
