#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace hl::model {

inline constexpr std::uint64_t kDefaultSeeds = 150;

// HEAPLAB_TEST_SEEDS, if it is set. A test whose seeds are slow takes a fraction of it.
inline std::uint64_t seed_count() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the tests that call this have one thread.
  const char* setting = std::getenv("HEAPLAB_TEST_SEEDS");
  return setting != nullptr ? std::stoull(setting) : kDefaultSeeds;
}

}  // namespace hl::model
