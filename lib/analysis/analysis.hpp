#pragma once

#include <optional>

#include "analysis/program_paths.hpp"
#include "analysis/reasons.hpp"
#include "analysis/suspects.hpp"

namespace hl {

/// What has been worked out about a heap, each part on first use. It is good until the heap
/// changes. A part is null if the budget stopped it, or had stopped already.
class Analysis {
 public:
  Analysis(const Heap& heap, const Origin& origin) : graph(heap, origin) {}

  const Graph graph;

  const Reasons* reasons(Budget& budget) {
    return cached(reasons_, budget, [&] { return Reasons(graph, budget); });
  }
  const Dominators* dominators(Budget& budget) {
    return cached(dominators_, budget, [&] { return Dominators(graph, budget); });
  }
  /// What would become unreachable without an object. It means nothing if the budget stops it.
  Amount retained(Ref object, Budget& budget) {
    const Dominators* tree = dominators(budget);
    if (tree == nullptr || !tree->is_reachable(object)) return {};
    if (!graph.has_ephemerons()) return tree->retained(object);
    const Walk without =
        find_reachable(graph, budget, [&](Edge edge) { return graph.target(edge) != object; });
    Amount lost;
    for (const Ref node : std::span(tree->order()).subspan(1)) {
      if (!without.has(node)) lost += {1, graph.size(node)};
    }
    budget.stop(index(graph.end()) / 4);
    return lost;
  }

  const Blame* blame(Budget& budget) {
    const Dominators* tree = dominators(budget);
    return cached(blame_, budget, [&] { return Blame(graph, *tree); });
  }

  /// The paths that a report shows for reachable objects.
  const Walk* routes(Budget& budget) {
    if (graph.is_imported()) {
      return cached(program_routes_, budget, [&] { return find_program_paths(graph, budget); });
    }
    return reasons(budget) != nullptr ? &reasons(budget)->routes() : nullptr;
  }

  const std::vector<Suspect>* suspects(Budget& budget) {
    const Blame* weights = blame(budget);
    const Walk* paths = routes(budget);
    return cached(suspects_, budget, [&] {
      return find_suspects(graph, *dominators(budget), *weights, *paths, budget);
    });
  }

 private:
  template <class Part, class Make>
  static const Part* cached(std::optional<Part>& part, Budget& budget, Make&& make) {
    if (failed(budget.error()) || (!part && budget.stop())) return nullptr;
    if (!part) part.emplace(make());
    if (failed(budget.error())) part.reset();
    return part ? &*part : nullptr;
  }

  std::optional<Reasons> reasons_;
  std::optional<Dominators> dominators_;
  std::optional<Blame> blame_;
  std::optional<Walk> program_routes_;
  std::optional<std::vector<Suspect>> suspects_;
};

}  // namespace hl
