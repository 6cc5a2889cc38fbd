#include "classroom/gradebook.hpp"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "formats/prose.hpp"
#include "formats/text.hpp"

namespace hl::classroom {

namespace json = boost::json;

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

std::string summary(const Marks& marks) {
  if (marks.status != "marked")
    return "not marked (" + std::string(marks.status) + "): " + printable(marks.message);
  return grouped(marks.score()) + " of " + grouped(marks.out_of) + " right";
}

}  // namespace

json::object to_json(const Marks& marks) {
  json::array questions;
  for (const Marks::Question& question : marks.questions) {
    questions.emplace_back(
        json::object{{"line", question.line},
                     {"source", question.source},
                     {"verdict", question.verdict},
                     {"why", json::array(question.why.begin(), question.why.end())}});
  }
  json::object facts{{"name", marks.name},
                     {"status", marks.status},
                     {"message", marks.message},
                     {"score", marks.score()},
                     {"out_of", marks.out_of}};
  facts["questions"] = std::move(questions);
  return facts;
}

json::object to_gradescope(const Marks& marks) {
  json::array tests;
  for (const Marks::Question& question : marks.questions) {
    const bool right = question.verdict == "right";
    // The reasons give the answers away, and a student can submit again.
    tests.emplace_back(
        json::object{{"name", "Line " + std::to_string(question.line) + ": " + question.source},
                     {"name_format", "text"},
                     {"score", right ? 1 : 0},
                     {"max_score", 1},
                     {"status", right ? "passed" : "failed"},
                     {"output", question.why.empty() ? std::string(question.verdict)
                                                     : boost::join(question.why, "\n")},
                     {"output_format", "text"},
                     {"visibility", "after_published"}});
  }
  return {{"score", marks.score()},
          {"output", marks.status == "marked" ? "Your sheet was read and marked." : summary(marks)},
          {"output_format", "text"},
          {"tests", tests}};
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
