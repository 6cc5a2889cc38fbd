#pragma once

#include <cstdint>

namespace hl {

using Bytes = std::uint64_t;

/// The number in "o7". An object keeps its id for life, and no id is used twice.
using Id = std::uint64_t;

/// Where an object sits right now. References are slots, so a collection that moves objects must
/// update them. Slots are in id order. Slot 0 holds no object and stands for null.
enum class Slot : std::uint32_t { null = 0, first = 1 };

constexpr std::uint32_t index(Slot slot) { return static_cast<std::uint32_t>(slot); }
constexpr Slot operator+(Slot slot, std::uint32_t count) { return Slot{index(slot) + count}; }
constexpr Slot operator-(Slot slot, std::uint32_t count) { return Slot{index(slot) - count}; }
constexpr std::uint32_t operator-(Slot end, Slot begin) { return index(end) - index(begin); }
constexpr Slot& operator++(Slot& slot) { return slot = slot + 1; }

/// A field name, variable name or label, interned by `Names`.
enum class Name : std::uint32_t { none = 0 };

constexpr std::uint32_t index(Name name) { return static_cast<std::uint32_t>(name); }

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
