#pragma once

#include <cstdint>
#include <optional>

#include "heap/types.hpp"

namespace hl {

struct Settings {
  std::optional<Bytes> limit;
  unsigned promote_age = 2;
  std::optional<std::uint64_t> collect_every;
  bool minor_first = true;  // off only to see what a collector without generations would answer
  std::uint32_t most_objects = max_objects;  // the host's quota may lower it
};

}  // namespace hl
