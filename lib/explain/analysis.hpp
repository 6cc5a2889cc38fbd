#pragma once

#include <optional>

#include "explain/reasons.hpp"
#include "explain/suspects.hpp"

namespace hl {

/// What has been worked out about a heap, each part on first use. It is good until the heap
/// changes. A part is null if the pace stopped it, or had stopped already.
class Analysis {
 public:
  Analysis(const Heap& heap, const Origin& origin) : graph(heap, origin) {}

  const Graph graph;

  const Reasons* reasons(Pace& pace) {
    return cached(reasons_, pace, [&] { return Reasons(graph, pace); });
  }
  const Dominators* dominators(Pace& pace) {
    return cached(dominators_, pace, [&] { return Dominators(graph, pace); });
  }
  const Blame* blame(Pace& pace) {
    const Dominators* tree = dominators(pace);
    return cached(blame_, pace, [&] { return Blame(graph, *tree); });
  }

  /// The paths that a report shows for reachable objects.
  const Routes* routes(Pace& pace) {
    if (graph.is_imported()) {
      return cached(program_routes_, pace, [&] { return routes_in_program_terms(graph, pace); });
    }
    return reasons(pace) != nullptr ? &reasons(pace)->routes() : nullptr;
  }

  const std::vector<Suspect>* suspects(Pace& pace) {
    const Blame* weights = blame(pace);
    const Routes* paths = routes(pace);
    return cached(suspects_, pace,
                  [&] { return find_suspects(graph, *dominators(pace), *weights, *paths, pace); });
  }

 private:
  template <class Part, class Make>
  static const Part* cached(std::optional<Part>& part, Pace& pace, Make&& make) {
    if (failed(pace.error()) || (!part && pace.stop())) return nullptr;
    if (!part) part.emplace(make());
    if (failed(pace.error())) part.reset();
    return part ? &*part : nullptr;
  }

  std::optional<Reasons> reasons_;
  std::optional<Dominators> dominators_;
  std::optional<Blame> blame_;
  std::optional<Routes> program_routes_;
  std::optional<std::vector<Suspect>> suspects_;
};

}  // namespace hl
