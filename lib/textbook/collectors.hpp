#pragma once

#include <variant>

#include "textbook/layout.hpp"
#include "textbook/marking.hpp"

// The collectors behind `simulate`, each in a file of its own. They only read the heap.

namespace hl::textbook {

/// Marks what the roots reach, then walks the whole heap and frees the rest. Nothing moves, so the
/// free memory is left in holes between the survivors.
Rearrangement mark_sweep(const Simulation& simulation, const Layout& layout, Order order);

/// Sliding compaction, as in Lisp 2: marks, then slides the survivors down to the base. They keep
/// their order, and the free memory ends up in one piece.
Rearrangement compact(const Simulation& simulation, const Layout& layout, Order order);

/// Copies what the roots reach into to-space and abandons from-space, never looking at the garbage.
/// Breadth first, this is Cheney's algorithm.
Rearrangement copy_survivors(const Simulation& simulation, const Layout& layout, Order order,
                             Bytes to_space);

struct Counting {
  std::vector<Ref> freed;
  std::vector<Ref> leaked;        // garbage whose count never reaches zero
  PerNode<std::uint64_t> counts;  // zero for what was freed
  std::uint64_t touched = 0;      // objects that were freed or had their count lowered
};

/// Reference counting: frees each object that nothing points at, which may leave others with
/// nothing pointing at them. It never traces from the roots, so it cannot free a cycle.
Counting count_references(const Simulation& simulation);

enum class Barrier : std::uint8_t { dijkstra, steele, yuasa, none };

/// One turn in a script: the program's store or, with no `object`, a scan by the collector.
struct Turn {
  Ref object = Ref::null;
  std::string_view field{};
  Ref target = Ref::null;
};

struct Incremental {
  std::vector<Ref> freed;
  std::vector<Ref> lost;      // freed though reachable
  std::vector<Ref> floating;  // kept though garbage
};

/// Tri-colour marking that takes turns with the program, and then runs to its end. A script that
/// names garbage, which no real program could, fails with `invalid_setting`.
Incremental mark_incrementally(const Simulation& original, Barrier barrier,
                               std::span<const Turn> script);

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
