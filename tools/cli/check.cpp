#include "check.hpp"

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "heap.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "submissions.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// Where the marks go, besides the report on standard output.
struct Exports {
  Exports(const CheckOptions& options, const std::vector<std::string>& inputs) {
    if (!options.csv.empty()) {
      const OutputFormat format{
          "a class table", {"csv", "txt"}, starting_with("submission,status,score,out_of,")};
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
      // The mark tells a spreadsheet that students' names are in UTF-8.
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
