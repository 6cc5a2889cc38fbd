#include "support/refusal.hpp"

#include <array>
#include <utility>

namespace hl {

Refusal refuse_at(std::string_view source, std::string_view rest, std::string message) {
  Refusal refusal{std::move(message), 1, 1};
  for (std::string_view before = source.substr(0, rest.data() - source.data()); !before.empty();) {
    if (const std::size_t length = line_break(before)) {
      before.remove_prefix(length);
      ++refusal.line;
      refusal.column = 1;
    } else {
      const bool continues_character = (before.front() & 0xc0) == 0x80;
      refusal.column += continues_character ? 0 : 1;
      before.remove_prefix(1);
    }
  }
  return refusal;
}

std::optional<std::string> foreign_spelling(std::string_view rest) {
  constexpr std::string_view curly =
      "curly quotes come from a word processor; type straight ones (\")";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> habits{{
      {"None", "None is Python's spelling; write null"},
      {"True", "True is Python's spelling; write true"},
      {"False", "False is Python's spelling; write false"},
      {"'", "single quotes are Python's; write double quotes (\")"},
      {"\u201C", curly},
      {"\u201D", curly},
      {"\u201E", curly},
      {"\u2018", curly},
      {"\u2019", curly},
  }};
  for (const auto& [start, advice] : habits) {
    if (rest.starts_with(start)) return std::string(advice);
  }
  return std::nullopt;
}

}  // namespace hl
