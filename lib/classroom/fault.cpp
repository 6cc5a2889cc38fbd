#include "classroom/fault.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/json/parse.hpp>
#include <cmath>

#include "formats/text.hpp"

namespace hl::classroom {

namespace json = boost::json;

namespace {

using Kind = Fault::Kind;

/// Takes the next line that is not blank. Empty at the end.
std::string_view take_line(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(line.size());
  return line;
}

/// A number such as 1e999 is read as an infinity, which JSON has no way to write back.
void replace_infinities(json::value& value) {
  if (value.is_array())
    for (json::value& item : value.get_array()) replace_infinities(item);
  if (value.is_object())
    for (auto& member : value.get_object()) replace_infinities(member.value());
  if (value.is_double() && !std::isfinite(value.get_double())) value = "(a number out of range)";
}

std::string last_words(const Run& run) {
  constexpr std::size_t most_lines = 6;
  std::vector<std::string> lines;
  boost::split(lines, run.errors, [](char c) { return c == '\n' || c == '\r'; });
  std::erase(lines, "");
  std::string words = abbreviated(run.exit);
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    words += "\n    " + abbreviated(line, 200);
  }
  return words;
}

}  // namespace

std::optional<Fault> first_fault(std::span<const Trial> trials, const Run& run) {
  if (run.ending == Run::Ending::flooded) {
    return Fault{Kind::flood, 0, abbreviated(run.output.substr(run.output.size() / 2), 100)};
  }
  std::string_view rest = run.output;
  for (std::size_t at = 0; at < trials.size(); ++at) {
    const std::string_view line = take_line(rest);
    boost::system::error_code unreadable;
    json::value answer = json::parse(line, unreadable);
    // A program that dies, or is stopped, may leave part of a line.
    if (unreadable && rest.empty()) {
      if (run.ending == Run::Ending::timed_out) return Fault{Kind::hang, at};
      if (line.empty() || line.starts_with('[')) return Fault{Kind::crash, at, last_words(run)};
    }
    if (!answer.is_array() || answer.get_array().size() != trials[at].size()) {
      return Fault{Kind::stray_output, at, abbreviated(line, 200)};
    }
    json::array& actual = answer.get_array();
    const json::value* wrong = std::ranges::mismatch(actual, trials[at].expected).in1;
    if (wrong == actual.end()) continue;
    actual.erase(wrong + 1, actual.end());
    replace_infinities(actual.back());
    return Fault{Kind::wrong, at, {}, std::move(actual)};
  }
  const std::string_view extra = take_line(rest);
  if (extra.empty()) return std::nullopt;
  return Fault{Kind::stray_output, trials.size() - 1, abbreviated(extra, 200)};
}

}  // namespace hl::classroom
