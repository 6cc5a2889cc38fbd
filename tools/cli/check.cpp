#include "check.hpp"

#include <boost/json/serialize.hpp>
#include <filesystem>

#include "heap.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr std::uintmax_t largest_submission = 4 << 20;

// JSON carries only UTF-8. To learn what is wrong with other bytes, this has the engine read them
// as they are, and run nothing.
class Reader {
 public:
  Reader() { heap_.call({"record", false, run_nothing_}); }

  // The user's own file: any fault in it is a misuse.
  std::string read(const std::string& path) {
    const Input lab = read_input(path);
    heap_.run_quietly(lab, false, run_nothing_);
    return lab.text;
  }

  // A stranger's file: any fault in it becomes the row's "problem".
  void read_into(json::object& row, const char* key, const fs::path& path,
                 const std::string& whose) {
    std::error_code error;
    const std::uintmax_t size = path == "-" ? 0 : fs::file_size(path, error);
    std::string problem;
    if (error) {
      problem = "cannot be opened as a file: " + error.message();
    } else if (size > largest_submission) {
      problem = "is larger than the limit of 4 MiB";
      row["too_large"] = true;
    } else {
      try {
        const Input lab = read_input(path);
        if (valid_utf8(lab.text) != lab.text) problem = heap_.fault_in(lab);
        if (problem.empty()) return void(row[key] = lab.text);
        problem.insert(0, "cannot be read: ");
      } catch (const Failure&) {
        problem = "cannot be opened";
      }
    }
    row.erase("lab");
    row["problem"] = whose + problem;
  }

 private:
  const json::object run_nothing_{{"until_line", 0}};
  Heap heap_;
};

json::object gather(const CheckOptions& options, bool sheet_each) {
  Reader reader;
  json::object request{{"gradescope", !options.gradescope.empty()}};
  if (!options.handout.empty() && !sheet_each) request["handout"] = reader.read(options.handout);

  json::array& rows = request["submissions"].emplace_array();
  for (const std::string& path : options.labs) {
    json::object& row = rows.emplace_back(json::object{{"name", printable(path)}}).as_object();
    if (options.handout.empty()) {
      row["lab"] = reader.read(path);
      continue;
    }
    reader.read_into(row, "lab", path, "it ");
    if (sheet_each)
      reader.read_into(row, "handout", options.handout / fs::path(path).filename(), "its handout ");
  }
  return request;
}

}  // namespace

ExitStatus check(const CheckOptions& options) {
  if (!options.gradescope.empty() && options.labs.size() != 1) {
    throw Failure("heaplab: Gradescope takes the results of one submission at a time");
  }
  for (const std::string& output : {options.csv, options.gradescope}) {
    if (output.empty()) continue;
    refuse_to_overwrite(output, options.handout);
    for (const std::string& lab : options.labs) refuse_to_overwrite(output, lab);
    // As in `--csv *.lab`, where the output's name was forgotten.
    if (output.ends_with(".lab"))
      throw Failure("heaplab: the output would overwrite " + printable(output));
  }
  std::error_code missing;
  const bool sheet_each = fs::is_directory(options.handout, missing);
  Heap heap;
  const json::value marked = heap.call({"check", gather(options, sheet_each)});
  const json::array& rows = marked.at("submissions").as_array();
  for (const json::value& row : rows) {
    if (row.at("status") != "bad handout" || sheet_each) continue;
    const std::string name(options.handout.empty() ? row.at("name").as_string().c_str()
                                                   : printable(options.handout));
    throw Failure(name + ": " + printable(row.at("message").as_string()));
  }

  if (!options.csv.empty()) {
    // The mark tells a spreadsheet that students' names are in UTF-8.
    const std::string csv(marked.at("csv").as_string());
    print_or_save(options.csv, std::ranges::any_of(csv, [](char c) { return (c & 0x80) != 0; })
                                   ? "\uFEFF" + csv
                                   : csv);
  }
  if (!options.gradescope.empty())
    print_or_save(options.gradescope, json::serialize(rows.at(0).at("gradescope")) + "\n");
  options.json ? print_json(json::serialize(marked)) : print(marked.at("text").as_string());
  return marked.at("passed").as_bool() ? ExitStatus::success : ExitStatus::did_not_pass;
}

}  // namespace heaplab_cli
