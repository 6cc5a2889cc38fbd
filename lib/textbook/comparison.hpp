#pragma once

#include <string>

#include "textbook/layout.hpp"
#include "textbook/simulation.hpp"

namespace hl::textbook {

/// How one collector did.
struct Score {
  std::string_view name;
  Amount freed{};
  std::uint64_t garbage_kept = 0;
  std::uint64_t visited = 0;
  Bytes bytes_moved = 0;
  Bytes fragmentation = 0;  // free bytes below the last survivor
};

/// The five textbook collectors with their defaults, then HeapLab's minor and major on a copy.
std::vector<Score> compare_collectors(const Simulation& simulation, const Layout& layout);

}  // namespace hl::textbook
