#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace heaplab_cli {

using hl::printable;

// An environment variable. Empty if it is not set.
std::string_view environment(const char* name);

// Makes line editing and `display_width` read text as UTF-8, as labs are, whatever the locale.
void use_utf8_locale();

// Whether the descriptor is a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);

// Whether standard output is such a terminal and the user has not set NO_COLOR.
bool wants_colour();

// `text` with U+FFFD for any bytes that are not UTF-8, for JSON to carry.
std::string valid_utf8(std::string_view text);

// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

// The bytes that the first `count` characters of `text` take.
std::size_t character_offset(std::string_view text, std::size_t count);

}  // namespace heaplab_cli
