#pragma once

#include <cstdint>

namespace hl {

using Bytes = std::uint64_t;

/// The number in "o7". An object keeps its id for life, and no id is used twice.
using Id = std::uint64_t;

/// A reference to an object: its index in the heap's arrays. A collection that moves objects must
/// update every Ref. Refs are in id order, and index 0 holds no object, so it stands for null.
enum class Ref : std::uint32_t { null = 0, first = 1 };

constexpr std::uint32_t index(Ref ref) { return static_cast<std::uint32_t>(ref); }
constexpr Ref operator+(Ref ref, std::uint32_t count) { return Ref{index(ref) + count}; }
constexpr Ref operator-(Ref ref, std::uint32_t count) { return Ref{index(ref) - count}; }
constexpr std::uint32_t operator-(Ref end, Ref begin) { return index(end) - index(begin); }
constexpr Ref& operator++(Ref& ref) { return ref = ref + 1; }

struct Amount {
  std::uint64_t objects = 0;
  Bytes bytes = 0;

  Amount& operator+=(const Amount& more) {
    objects += more.objects;
    bytes += more.bytes;
    return *this;
  }
};

/// The largest integer that every host language holds exactly.
inline constexpr Bytes max_bytes = (Bytes{1} << 53) - 1;
inline constexpr std::uint32_t max_objects = 100'000'000;
inline constexpr std::uint64_t max_churn = 10'000'000'000;
inline constexpr unsigned max_promote_age = 15;

}  // namespace hl
