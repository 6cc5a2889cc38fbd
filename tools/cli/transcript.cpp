#include "transcript.hpp"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// Columns are aligned over this many rows at a time, so that memory does not grow with the lab.
constexpr std::size_t rows_per_block = 1000;
// An operation wider than this pushes its own result to the right, but not its neighbours'.
constexpr std::size_t max_source_width = 40;

constexpr std::string_view green = "\x1b[32m";
constexpr std::string_view red = "\x1b[1;31m";
constexpr std::string_view plain = "\x1b[0m";

std::string text_of(const json::object& object, std::string_view key) {
  return printable(object.at(key).as_string());
}

// Empty where there is nothing to judge: no prediction, a lone `?`, or an unfinished operation.
std::optional<bool> is_correct(const Entry& entry) {
  const json::value* correct = entry.if_contains("correct");
  if (correct == nullptr || !correct->is_bool() || was_interrupted(entry)) return std::nullopt;
  return correct->get_bool();
}

}  // namespace

std::string describe_verdict(const Entry& entry, bool colour) {
  const std::optional<bool> correct = is_correct(entry);
  if (!correct) return entry.contains("blank") && !was_interrupted(entry) ? "(was left blank)" : "";
  std::string verdict = *correct ? "✓ right" : "✗ wrong: predicted " + text_of(entry, "predicted");
  return colour ? std::string(*correct ? green : red).append(verdict).append(plain) : verdict;
}

std::string describe_outcome(const Entry& entry, bool colour) {
  const std::string verdict = describe_verdict(entry, colour);
  return text_of(entry, "shown") + (verdict.empty() ? "" : "   " + verdict);
}

std::string describe_hint(const Entry& entry, bool on_terminal, const std::string& indent) {
  if (!has_failed(entry)) return {};
  return (on_terminal ? '\n' + indent : "   ") + "Hint: " + text_of(entry, "hint");
}

std::string narration(const json::value& events, const std::string& indent) {
  std::string text;
  bool inside = false;
  for (const json::value& event : events.as_array()) {
    inside = inside && event.at("event") != "end";
    text += indent + (inside ? "  " : "") + text_of(event.as_object(), "text") + '\n';
    inside = inside || event.at("event") == "begin";
  }
  return text;
}

Transcript::Transcript() : colour_(wants_colour()), on_terminal_(isatty(STDOUT_FILENO) != 0) {}

void Transcript::add(const Entry& entry) {
  if (stopped_) return;
  stopped_ = was_interrupted(entry);
  Row row{.line = line_of(entry),
          .source = text_of(entry, "source"),
          .outcome = describe_outcome(entry, colour_)};
  const std::string indent(8, ' ');
  row.outcome += describe_hint(entry, on_terminal_, indent) + '\n';
  if (const json::value* events = entry.if_contains("steps"))
    row.outcome += narration(*events, indent);
  count_prediction(entry, row.line);
  const std::size_t width = display_width(row.source);
  if (width <= max_source_width) source_width_ = std::max(source_width_, width);
  rows_.push_back(std::move(row));
  if (rows_.size() == rows_per_block) print_rows();
}

void Transcript::finish() {
  print_rows();
  print_tally();
}

void Transcript::count_prediction(const Entry& entry, std::size_t line) {
  const std::optional<bool> correct = is_correct(entry);
  if (!correct) return;
  if (*correct) {
    ++right_;
  } else if (wrong_++ == 0) {
    first_wrong_line_ = line;
  }
}

void Transcript::print_rows() {
  if (rows_.empty()) return;
  const std::size_t number_width = std::to_string(rows_.back().line).size();
  std::string text;
  const auto pad = [&](std::size_t used, std::size_t width) {
    text.append(width - std::min(used, width), ' ');
  };
  for (const Row& row : rows_) {
    const std::string number = std::to_string(row.line);
    pad(number.size(), number_width);
    text.append(number).append("  ").append(row.source);
    pad(display_width(row.source), source_width_);
    text.append("  => ").append(row.outcome);
  }
  print(text);
  rows_.clear();
}

void Transcript::print_tally() const {
  if (right_ + wrong_ == 0) return;
  print("\nPredictions: " + std::to_string(right_) + " of " + std::to_string(right_ + wrong_) +
        " right.");
  if (wrong_ > 0) {
    print(wrong_ == 1 ? " The wrong one" : " The first wrong one");
    print(" is on line " + std::to_string(first_wrong_line_) + ".");
  }
  print("\n");
}

}  // namespace heaplab_cli
