#pragma once

#include "lab/options.hpp"

// What someone who typed the wrong word probably meant.

namespace hl {

/// `; did you mean "collect"?`, or nothing. It knows slips of the finger, and other books' words.
std::string suggestion(std::string_view typed, Words known);

/// The message for an operation that does not exist. `line` is the whole line that starts with it.
std::string unknown_operation(std::string_view typed, std::string_view line, Words known);

}  // namespace hl
