#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hl {

/// Why a request or a file was refused as a whole.
struct Refusal {
  std::string message;
  std::size_t line = 0;    // from 1; 0 if the fault has no position
  std::size_t column = 0;  // from 1, in characters
  std::string_view error = "invalid request";
};

inline std::string located(const Refusal& refusal) {
  return (refusal.line != 0 ? "line " + std::to_string(refusal.line) + ": " : "") + refusal.message;
}

/// Empty when the input was accepted.
using Refused = std::optional<Refusal>;

inline constexpr std::size_t max_request_bytes = std::size_t{1} << 30;
inline constexpr std::size_t max_nesting = 64;

/// A refusal at the start of `rest`, which is a part of `source`.
Refusal refuse_at(std::string_view source, std::string_view rest, std::string message);

/// If `rest` starts with a habit from Python or a word processor, what to write instead.
std::optional<std::string> foreign_spelling(std::string_view rest);

constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }

/// The length of the line break that `rest` starts with: LF, CRLF or CR. 0 if there is none.
constexpr std::size_t line_break(std::string_view rest) {
  if (rest.starts_with("\r\n")) return 2;
  return rest.starts_with('\n') || rest.starts_with('\r') ? 1 : 0;
}

}  // namespace hl
