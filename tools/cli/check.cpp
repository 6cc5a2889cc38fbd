#include "check.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/json/serialize.hpp>
#include <sstream>

#include "heap.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "submissions.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// Instructors add columns to a table and correct its scores, and that work must not be replaced.
bool is_unedited_table(std::string_view start) {
  std::istringstream table{std::string(without_byte_order_mark(start))};
  std::string row;
  std::getline(table, row);
  if (!row.starts_with("submission,status,score,out_of,") || !row.ends_with(",message"))
    return false;

  constexpr std::string_view status = ",marked,";
  while (std::getline(table, row) && !table.eof()) {
    if (row.find(status) == std::string::npos) continue;
    // The score, the most that it could be, a 1 or a 0 for each question, and no message.
    std::vector<std::string> cells;
    boost::split(cells, row.substr(row.rfind(status) + status.size()), boost::is_any_of(","));
    if (cells.size() < 3 || !cells.back().empty()) return false;
    if (cells[0] != std::to_string(std::count(cells.begin() + 2, cells.end(), "1"))) return false;
  }
  return true;
}

// Where the marks go, besides the report on standard output.
struct Exports {
  Exports(const CheckOptions& options, const std::vector<std::string>& inputs) {
    if (!options.csv.empty()) {
      const OutputFormat format{"an unedited class table", {"csv", "txt"}, is_unedited_table};
      table.emplace(options.csv, format, inputs, options.force);
    }
    if (!options.gradescope.empty()) {
      const OutputFormat format{
          "a result for Gradescope", {"json", "txt"}, starting_with(R"({"score":)")};
      gradescope.emplace(options.gradescope, format, inputs, options.force);
    }
    if (table && gradescope) table->refuse_to_share_with(*gradescope);
    if (options.json && take_standard_output())
      throw Failure("heaplab: --json and another output cannot both go to standard output");
  }

  bool take_standard_output() const {
    return (table && table->is_standard_output()) ||
           (gradescope && gradescope->is_standard_output());
  }

  void write(const json::value& marks) const {
    if (table) {
      // A byte-order mark tells a spreadsheet that students' names are in UTF-8.
      const std::string csv(marks.at("csv").as_string());
      const bool is_ascii = std::ranges::none_of(csv, [](char c) { return (c & 0x80) != 0; });
      table->write(is_ascii ? csv : "\uFEFF" + csv);
    }
    if (gradescope)
      gradescope->write(json::serialize(marks.at("submissions").at(0).at("gradescope")) + "\n");
  }

  std::optional<OutputFile> table;
  std::optional<OutputFile> gradescope;
};

void refuse_bad_handout(const CheckOptions& options, const json::value& marks) {
  for (const json::value& row : marks.at("submissions").as_array()) {
    if (row.at("status") != "bad handout") continue;
    const std::string name(options.handout.empty() ? row.at("name").as_string().c_str()
                                                   : printable(options.handout));
    throw Failure(name + ": " + printable(row.at("message").as_string()));
  }
}

json::value mark_all(const CheckOptions& options, Submissions& submissions) {
  Heap heap;
  for (;;) {
    json::object batch = submissions.next_batch();
    batch["gradescope"] = !options.gradescope.empty();
    batch["more"] = submissions.has_more();
    json::value marks = heap.call({"check", std::move(batch)});
    if (!submissions.has_more()) return marks;
  }
}

}  // namespace

ExitStatus check(const CheckOptions& options) {
  if (!options.gradescope.empty() && options.labs.size() != 1) {
    throw Failure("heaplab: Gradescope takes the results of one submission at a time");
  }
  Submissions submissions(options.labs, options.handout);
  const Exports exports(options, submissions.files());
  const json::value marks = mark_all(options, submissions);
  if (!submissions.has_sheet_each()) refuse_bad_handout(options, marks);
  exports.write(marks);
  if (options.json) {
    print_json(json::serialize(marks));
  } else if (!exports.take_standard_output()) {
    print(marks.at("text").as_string());
  }
  return marks.at("passed").as_bool() ? ExitStatus::success : ExitStatus::did_not_pass;
}

}  // namespace heaplab_cli
