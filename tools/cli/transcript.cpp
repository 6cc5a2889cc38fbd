#include "transcript.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "heap.hpp"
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

std::string text_of(const json::object& step, std::string_view key) {
  return printable(step.at(key).as_string());
}

// Empty where there is nothing to judge: no prediction, a lone `?`, or an unfinished operation.
std::optional<bool> is_correct(const json::object& step) {
  const json::value* correct = step.if_contains("correct");
  if (correct == nullptr || !correct->is_bool() || was_interrupted(step)) return std::nullopt;
  return correct->get_bool();
}

// A sentence a line, with those inside a collection set further in.
std::string narration(const json::array& events) {
  std::string text;
  bool inside = false;
  for (const json::value& event : events) {
    inside = inside && event.at("event") != "end";
    text += (inside ? "\n          " : "\n        ") + text_of(event.as_object(), "text");
    inside = inside || event.at("event") == "begin";
  }
  return text;
}

}  // namespace

std::string describe_outcome(const json::object& step, bool colour) {
  std::string outcome = text_of(step, "shown");
  const std::optional<bool> correct = is_correct(step);
  if (!correct) {
    if (step.contains("blank") && !was_interrupted(step)) outcome += "   (was left blank)";
    return outcome;
  }
  outcome += "   ";
  if (colour) outcome += *correct ? green : red;
  outcome += *correct ? "✓ right" : "✗ wrong: predicted " + text_of(step, "predicted");
  if (colour) outcome += plain;
  return outcome;
}

Transcript::Transcript() : colour_(wants_colour()) {}

void Transcript::add(const json::object& step) {
  Row row{.line = step.at("line").to_number<std::size_t>(),
          .source = text_of(step, "source"),
          .outcome = describe_outcome(step, colour_)};
  if (const json::value* events = step.if_contains("steps"))
    row.outcome += narration(events->as_array());
  count_prediction(step, row.line);
  const std::size_t width = display_width(row.source);
  if (width <= max_source_width) source_width_ = std::max(source_width_, width);
  rows_.push_back(std::move(row));
  if (rows_.size() == rows_per_block) print_rows();
}

void Transcript::finish() {
  print_rows();
  print_tally();
}

void Transcript::count_prediction(const json::object& step, std::size_t line) {
  const std::optional<bool> correct = is_correct(step);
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
    text.append("  => ").append(row.outcome).append("\n");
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
