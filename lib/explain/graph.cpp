#include "explain/graph.hpp"

#include "heap/visit_order.hpp"

namespace hl {

Graph::Graph(const Heap& viewed, const Origin& its_origin) : heap(viewed), origin(its_origin) {
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) {
    for (const Field& variable : in_visit_order(heap, Scope{depth})) {
      variables_.push_back(variable);
      scopes_.push_back(Scope{depth});
    }
  }
}

}  // namespace hl
