#include "joined_marks.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// The engine escapes line breaks in cells, so each line of its table is one row.
std::string_view take_row(std::string_view& table) {
  const std::string_view row = table.substr(0, table.find('\n') + 1);
  table.remove_prefix(row.size());
  return row;
}

std::size_t start_of_last_cell(std::string_view row) {
  std::size_t at = row.size();
  for (bool quoted = false; quoted || row.at(at - 1) != ','; --at) quoted ^= row.at(at - 1) == '"';
  return at;
}

// Sheets differ in their number of questions. The widest table's heading serves for all, and the
// others' rows get empty cells before their last, the message.
std::string join_tables(const std::vector<json::value>& batches) {
  std::string_view heading;
  for (const json::value& batch : batches) {
    std::string_view table = batch.at("csv").as_string();
    heading = std::ranges::max(heading, take_row(table), {}, &std::string_view::size);
  }
  std::string joined(heading);
  for (const json::value& batch : batches) {
    std::string_view table = batch.at("csv").as_string();
    const auto lacking =
        std::ranges::count(heading, ',') - std::ranges::count(take_row(table), ',');
    while (!table.empty()) {
      std::string row(take_row(table));
      joined += row.insert(start_of_last_cell(row), lacking, ',');
    }
  }
  return joined;
}

std::string with_thousands(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

// A report on several submissions ends with a tally, after its only blank line.
std::string join_reports(const std::vector<json::value>& batches, std::size_t full_marks,
                         std::size_t submissions) {
  std::string joined;
  for (const json::value& batch : batches) {
    const std::string_view report = batch.at("text").as_string();
    const std::size_t tally = report.rfind("\n\n");
    joined += tally == std::string_view::npos ? report : report.substr(0, tally + 1);
  }
  return joined + "\nFull marks: " + with_thousands(full_marks) + " of " +
         with_thousands(submissions) + " submissions.\n";
}

}  // namespace

json::value join_marks(std::vector<json::value> batches) {
  if (batches.size() == 1) return std::move(batches.front());
  json::array rows;
  for (const json::value& batch : batches) {
    for (const json::value& row : batch.at("submissions").as_array()) rows.push_back(row);
  }
  const std::size_t full_marks = std::ranges::count_if(rows, [](const json::value& row) {
    return row.at("status") == "marked" && row.at("score") == row.at("out_of");
  });
  const std::size_t submissions = rows.size();
  return json::object{{"submissions", std::move(rows)},
                      {"passed", full_marks == submissions},
                      {"csv", join_tables(batches)},
                      {"text", join_reports(batches, full_marks, submissions)}};
}

}  // namespace heaplab_cli
