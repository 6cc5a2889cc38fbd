#include "classroom/fault.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "support/text.hpp"

namespace hl::classroom {

namespace {

using Kind = Fault::Kind;

/// Takes the next line that is not blank. Empty at the end.
std::string_view take_line(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(line.size());
  return line;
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
    const std::optional<Value> answer = run.decode(line);
    // A program that dies, or is stopped, may leave part of a line.
    if (!answer && rest.empty()) {
      if (run.ending == Run::Ending::timed_out) return Fault{Kind::hang, at};
      if (line.empty() || line.starts_with('[')) return Fault{Kind::crash, at, last_words(run)};
    }
    if (!answer || !answer->is<Value::List>() || answer->items().size() != trials[at].size()) {
      return Fault{Kind::stray_output, at, abbreviated(line, 200)};
    }
    const std::span<const Value> actual = answer->items();
    const auto wrong = std::ranges::mismatch(actual, trials[at].expected).in1;
    if (wrong == actual.end()) continue;
    return Fault{Kind::wrong, at, {}, {actual.begin(), wrong + 1}};
  }
  const std::string_view extra = take_line(rest);
  if (extra.empty()) return std::nullopt;
  return Fault{Kind::stray_output, trials.size() - 1, abbreviated(extra, 200)};
}

}  // namespace hl::classroom
