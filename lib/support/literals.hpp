#pragma once

#include <optional>
#include <string>
#include <string_view>

// Numbers and quoted strings, which labs write as JSON does.

namespace hl {

/// `text` in double quotes, with escapes.
std::string to_string_literal(std::string_view text);
std::optional<std::string> read_string_literal(std::string_view literal);

/// Near enough to compare by, and infinite if it is too large for a double.
std::optional<double> read_number_literal(std::string_view literal);
bool is_beyond_double(std::string_view literal);

}  // namespace hl
