#pragma once

#include <string>
#include <string_view>

#include "heap/types.hpp"

namespace hl {

/// The id that `text` spells exactly, or 0: "o7" is 7, but "o07" and "O7" are nothing.
constexpr Id parse_id(std::string_view text) {
  constexpr std::size_t longest = 19;  // so that the number fits in 60 bits
  if (text.size() < 2 || text.size() > longest || text[0] != 'o' || text[1] == '0') return 0;
  Id id = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const Id digit = static_cast<unsigned char>(text[at]) - Id{'0'};
    if (digit > 9) return 0;
    id = 10 * id + digit;
  }
  return id;
}

inline std::string id_text(Id id) { return "o" + std::to_string(id); }

/// Whether a reader would take `text` for an id, valid or not.
constexpr bool looks_like_id(std::string_view text) {
  return text.size() >= 2 && (text[0] == 'o' || text[0] == 'O') &&
         text.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

}  // namespace hl
