#pragma once

#include <cstdint>
#include <vector>

#include "model/program_writer.hpp"

namespace hl::model {

struct WeightedMove {
  void (*move)(ProgramWriter&);
  std::uint64_t weight;
};

// The ways in which a random program uses values, weak references and ephemerons.
std::vector<WeightedMove> weak_moves();

}  // namespace hl::model
