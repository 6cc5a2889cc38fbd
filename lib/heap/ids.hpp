#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "heap/types.hpp"
#include "support/packed_text.hpp"

namespace hl {

/// The number that one to eight digits spell, or 0 if they are not all digits. Every operation
/// names an object or two, so all eight are converted at once rather than in a loop.
inline std::uint64_t parse_digits(std::string_view digits) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  std::uint64_t value = (pack_text(digits) ^ each_byte * '0') << 8 * (8 - digits.size());
  if (((value | (value + each_byte * (0x7f - 9))) & each_byte * 0x80) != 0) return 0;
  value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
  value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
  return (value * 10000 + (value >> 32)) & 0xffffffff;
}

/// The id that `text` spells exactly, or 0: "o7" is 7, but "o07" and "O7" are nothing.
inline Id parse_id(std::string_view text) {
  constexpr std::size_t most_digits = 18;  // so that the number fits in 60 bits
  if (text.size() < 2 || text[0] != 'o' || text[1] == '0') return 0;
  text.remove_prefix(1);
  if (text.size() <= 8) return parse_digits(text);
  Id id = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), id).ptr;
  return text.size() <= most_digits && end == text.data() + text.size() ? id : 0;
}

inline std::string id_text(Id id) { return "o" + std::to_string(id); }

/// Whether a reader would take `text` for an id, valid or not.
constexpr bool looks_like_id(std::string_view text) {
  return text.size() >= 2 && (text[0] == 'o' || text[0] == 'O') &&
         text.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

}  // namespace hl
