#pragma once

#include <variant>

#include "textbook/compacting.hpp"
#include "textbook/copying.hpp"
#include "textbook/counting.hpp"
#include "textbook/incremental.hpp"
#include "textbook/mark_sweep.hpp"

namespace hl::textbook {

enum class Algorithm : std::uint8_t { mark_sweep, compacting, copying, counting, incremental };

/// By `Algorithm`.
inline constexpr auto algorithm_names = std::to_array<std::string_view>(
    {"mark-sweep", "compacting", "copying", "counting", "incremental"});

/// What `simulate` is asked to do.
struct Request {
  Algorithm algorithm{};
  Layout layout;
  Order order = Order::depth;
  Bytes to_space = 0;
  Barrier barrier = Barrier::dijkstra;
  std::vector<Turn> script;
};

using Effect = std::variant<Rearrangement, Counting, Incremental>;

inline Effect simulate(const Simulation& simulation, const Request& request) {
  switch (request.algorithm) {
    case Algorithm::mark_sweep:
      return mark_sweep(simulation, request.layout, request.order);
    case Algorithm::compacting:
      return compact(simulation, request.layout, request.order);
    case Algorithm::copying:
      return copy_survivors(simulation, request.layout, request.order, request.to_space);
    case Algorithm::counting:
      return count_references(simulation);
    case Algorithm::incremental:
      break;
  }
  return mark_incrementally(simulation, request.barrier, request.script);
}

}  // namespace hl::textbook
