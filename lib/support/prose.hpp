#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Numbers and lists for sentences.

namespace hl {

/// "1,234,567"
inline std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

/// "1 object", "2 objects"
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return grouped(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

/// Exact while that is easy to read, and then in decimal megabytes.
inline std::string in_bytes(std::uint64_t bytes) {
  if (bytes < 1'000'000) return counted(bytes, "byte");
  const std::uint64_t tenths = (bytes + 50'000) / 100'000;
  return grouped(tenths / 10) + "." + std::to_string(tenths % 10) + " MB";
}

/// "a", "a and b", "a, b and c"
template <class Texts>
std::string listed(const Texts& items, const char* last_gap = " and ") {
  std::string list;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (at != 0) list += at + 1 == items.size() ? last_gap : ", ";
    list += items[at];
  }
  return list;
}

}  // namespace hl
