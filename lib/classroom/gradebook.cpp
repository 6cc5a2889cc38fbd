#include "classroom/gradebook.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl::classroom {

namespace {

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotes. Some
/// split at semicolons and not commas, so a cell may also start after one of those.
std::string csv_cell(std::string_view words) {
  constexpr std::string_view starts_formula = "=+-@";
  std::string cell;
  bool may_start = true;
  for (const char c : printable(words)) {
    if (may_start && starts_formula.find(c) != std::string_view::npos) cell += '\'';
    may_start = c == ';' || (may_start && (c == ' ' || c == '"'));
    cell += c;
  }
  if (cell.find_first_of("\",;") == std::string::npos) return cell;
  return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

}  // namespace

std::string summary(const Marks& marks) {
  if (marks.status != "marked")
    return "not marked (" + std::string(marks.status) + "): " + printable(marks.message);
  return grouped(marks.score()) + " of " + grouped(marks.out_of) + " right";
}

std::string to_csv(std::span<const Marks> everyone) {
  std::size_t columns = 0;
  for (const Marks& marks : everyone) columns = std::max(columns, marks.questions.size());
  std::string csv = "submission,status,score,out_of";
  for (std::size_t at = 1; at <= columns; ++at) csv += ",q" + std::to_string(at);
  csv += ",message\n";
  for (const Marks& marks : everyone) {
    csv += csv_cell(marks.name) + "," + std::string(marks.status) + "," +
           std::to_string(marks.score()) + "," + std::to_string(marks.out_of) + ",";
    for (const Marks::Question& question : marks.questions)
      csv += question.verdict == "right" ? "1," : "0,";
    csv.append(columns - marks.questions.size(), ',');
    csv += csv_cell(marks.message) + "\n";
  }
  return csv;
}

std::string to_text(std::span<const Marks> everyone) {
  std::string words;
  for (const Marks& marks : everyone) {
    words += printable(marks.name) + ": " + summary(marks) + "\n";
    for (const Marks::Question& question : marks.questions) {
      if (question.verdict == "right") continue;
      words += "  Line " + std::to_string(question.line) + " is " + std::string(question.verdict) +
               ": " + question.source + "\n";
      for (const std::string& sentence : question.why) words += "    " + sentence + "\n";
    }
  }
  if (everyone.size() < 2) return words;
  return words + "\nFull marks: " + grouped(std::ranges::count_if(everyone, &Marks::is_full)) +
         " of " + counted(everyone.size(), "submission") + ".\n";
}

}  // namespace hl::classroom
