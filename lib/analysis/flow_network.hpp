#pragma once

#include <vector>

#include "support/meter.hpp"
#include "support/table.hpp"

namespace hl {

/// Maximum flow by Dinic's method, a unit at a time and without recursion.
class FlowNetwork {
 public:
  using Node = std::uint32_t;
  static constexpr Node source = 0;
  static constexpr Node sink = 1;
  static constexpr std::uint32_t unbounded = 1U << 30;

  Node add_node() {
    first_arc_.push_back(none);
    return static_cast<Node>(first_arc_.size() - 1);
  }
  void add_edge(Node from, Node to, std::uint32_t capacity);

  /// False if the flow would be more than `most`.
  bool saturate(std::uint64_t most, Budget& budget);

  /// After `saturate`: the edges, numbered as they were added, of the minimum cut that lies nearest
  /// to `end`, which is the source or the sink.
  std::vector<std::size_t> cut_nearest(Node end);

 private:
  /// Arcs come in pairs: an edge, then the way back along it.
  struct Arc {
    Node to;
    std::uint32_t spare;
    std::uint32_t next;
  };
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  void measure_from(Node end);
  bool push_one_unit();

  Table<Arc> arcs_;
  std::vector<std::uint32_t> first_arc_{none, none};
  std::vector<std::uint32_t> untried_arc_;
  std::vector<std::uint32_t> distance_;
  std::vector<std::uint32_t> path_;
};

}  // namespace hl
