#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "heap/types.hpp"

namespace hl {

/// The id that `text` spells exactly, or 0: "o7" is 7, but "o07" and "O7" are nothing.
inline Id parse_id(std::string_view text) {
  constexpr std::size_t most_digits = 18;  // so that the number fits in 60 bits
  if (text.size() < 2 || text[0] != 'o' || text[1] == '0') return 0;
  text.remove_prefix(1);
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
