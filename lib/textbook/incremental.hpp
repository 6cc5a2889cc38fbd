#pragma once

#include "textbook/simulation.hpp"

namespace hl::textbook {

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

}  // namespace hl::textbook
