#include "analysis/flow_network.hpp"

namespace hl {

void FlowNetwork::add_edge(Node from, Node to, std::uint32_t capacity) {
  const auto arc = static_cast<std::uint32_t>(arcs_.size());
  arcs_.push_back({to, capacity, std::exchange(first_arc_[from], arc)});
  arcs_.push_back({from, 0, std::exchange(first_arc_[to], arc + 1)});
}

/// Breadth first through spare capacity: away from the source, or towards the sink.
void FlowNetwork::measure_from(Node end) {
  distance_.assign(first_arc_.size(), none);
  distance_[end] = 0;
  std::vector<Node> queue{end};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (std::uint32_t arc = first_arc_[queue[next]]; arc != none; arc = arcs_[arc].next) {
      const Node to = arcs_[arc].to;
      if (distance_[to] != none || arcs_[end == source ? arc : arc ^ 1].spare == 0) continue;
      distance_[to] = distance_[queue[next]] + 1;
      queue.push_back(to);
    }
  }
}

/// Along one shortest path. An arc that leads nowhere is not tried again in this round.
bool FlowNetwork::push_one_unit() {
  path_.clear();
  for (Node at = source; at != sink;) {
    std::uint32_t& arc = untried_arc_[at];
    if (arc == none) {
      if (path_.empty()) return false;
      distance_[at] = none;
      at = arcs_[path_.back() ^ 1].to;
      path_.pop_back();
    } else if (arcs_[arc].spare != 0 && distance_[arcs_[arc].to] == distance_[at] - 1) {
      path_.push_back(arc);
      at = arcs_[arc].to;
    } else {
      arc = arcs_[arc].next;
    }
  }
  for (const std::uint32_t arc : path_) {
    --arcs_[arc].spare;
    ++arcs_[arc ^ 1].spare;
  }
  return true;
}

bool FlowNetwork::saturate(std::uint64_t most, Budget& budget) {
  for (std::uint64_t flow = 0; !budget.stop(first_arc_.size() + arcs_.size() / 8);) {
    measure_from(sink);
    if (distance_[source] == none) return true;
    untried_arc_ = first_arc_;
    while (push_one_unit()) {
      if (++flow > most) return false;
    }
  }
  return false;
}

std::vector<std::size_t> FlowNetwork::cut_nearest(Node end) {
  measure_from(end);
  const auto on_source_side = [&](Node node) {
    return (distance_[node] != none) == (end == source);
  };
  std::vector<std::size_t> cut;
  for (std::size_t arc = 0; arc < arcs_.size(); arc += 2) {
    if (on_source_side(arcs_[arc + 1].to) && !on_source_side(arcs_[arc].to)) cut.push_back(arc / 2);
  }
  return cut;
}

}  // namespace hl
