#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lab/value.hpp"

namespace hl {

/// A value as a lab writes it: JSON, but with bare words for strings and `?` for a blank.
struct Phrase {
  enum class Kind : std::uint8_t { blank, bare, quoted, list, object };

  Kind kind = Kind::blank;
  std::string text;           // of a bare word or a quoted string
  std::string key;            // if this is a member of an object
  std::vector<Phrase> items;  // of a list or an object
};

/// What a phrase stands for, with names left as they are.
Value to_value(const Phrase& phrase);

bool has_blank(const Phrase& phrase);
bool is_all_blank(const Phrase& phrase);

}  // namespace hl
