#include "diagnostic.hpp"

#include <algorithm>

#include "terminal.hpp"

namespace heaplab_cli {
namespace {

// A JSON lab may be one enormous line, so only this much is shown around the fault.
constexpr std::size_t characters_before = 50;
constexpr std::size_t characters_after = 50;

// Lines are counted as the engine counts them: each ends with LF, CRLF or CR.
std::string_view nth_line(std::string_view text, std::size_t line) {
  constexpr std::string_view line_ends = "\r\n";
  text = without_byte_order_mark(text);
  for (; line > 1; --line) {
    const std::size_t end = text.find_first_of(line_ends);
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return text.substr(0, text.find_first_of(line_ends));
}

std::string echo(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '\t', ' ');
  return printable(spaced);
}

std::string excerpt(std::string_view line, std::size_t column) {
  const std::size_t preceding = std::max<std::size_t>(column, 1) - 1;
  const std::size_t hidden = preceding - std::min(preceding, characters_before);
  line.remove_prefix(character_offset(line, hidden));
  const std::size_t fault = character_offset(line, preceding - hidden);
  const std::string_view rest = line.substr(fault);
  const std::size_t end = character_offset(rest, characters_after);

  const std::string before = (hidden > 0 ? "  ..." : "  ") + echo(line.substr(0, fault));
  std::string text = before + echo(rest.substr(0, end)) + (end < rest.size() ? "..." : "");
  if (column > 0) text += '\n' + std::string(display_width(before), ' ') + '^';
  return text;
}

}  // namespace

std::string diagnostic(const Input& input, std::size_t line, std::size_t column,
                       std::string_view cause) {
  std::string text = printable(input.name);
  if (line == 0) return text + ": " + printable(cause);

  text += ':' + std::to_string(input.first_line + line - 1);
  if (column > 0) text += ':' + std::to_string(column);
  text += ": " + printable(cause);
  const std::string_view offending = nth_line(input.text, line);
  if (!offending.empty()) text += '\n' + excerpt(offending, column);
  return text;
}

}  // namespace heaplab_cli
