#pragma once

#include <algorithm>

#include "protocol/operation_table.hpp"

// A perfect hash of the operations' names, found by the compiler. Looking a name up is a large part
// of the cost of a small operation.

namespace hl::declared {

inline constexpr std::size_t buckets = 256;

/// `word` must not be empty.
constexpr std::size_t bucket_of(std::string_view word, std::uint32_t multiplier) {
  const auto byte = [&](std::size_t at) -> std::uint32_t { return word[at] & 0xff; };
  const std::uint32_t sample = byte(0) << 16 | byte(word.size() / 2) << 8 | byte(word.size() - 1);
  return ((sample << 5) + static_cast<std::uint32_t>(word.size())) * multiplier >> 24;
}

inline constexpr std::uint32_t perfect_multiplier = [] {
  for (std::uint32_t multiplier = 1;; multiplier += 0x9e3779b8) {
    std::array<bool, buckets> taken{};
    const auto collides = [&](const Operation& operation) {
      return std::exchange(taken[bucket_of(operation.name, multiplier)], true);
    };
    if (std::ranges::none_of(operations, collides)) return multiplier;
  }
}();

inline constexpr auto rows_by_bucket = [] {
  std::array<std::uint8_t, buckets> rows{};
  for (std::size_t row = 0; row < operations.size(); ++row) {
    rows[bucket_of(operations[row].name, perfect_multiplier)] = row;
  }
  return rows;
}();

/// The only row that can have this name. The caller still has to compare.
constexpr std::size_t likely_row(std::string_view word) {
  return word.empty() ? 0 : rows_by_bucket[bucket_of(word, perfect_multiplier)];
}

}  // namespace hl::declared
