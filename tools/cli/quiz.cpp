#include "quiz.hpp"

#include <boost/json/serialize.hpp>

#include "heap.hpp"
#include "operation_table.hpp"
#include "output_file.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// What `quiz` takes to write the sheet or key that has this first line, which reads
// "# Worksheet: TOPIC, level N, for SEED".
std::optional<json::object> settings_in_heading(std::string_view text) {
  const auto take_until = [&](std::string_view separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), part.size() + separator.size()));
    return valid_utf8(part);
  };
  if (!take_until("# Worksheet: ").empty()) return std::nullopt;
  const std::string topic = take_until(", level ");
  const std::string level = take_until(", for ");
  if (topic.empty() || level.size() != 1) return std::nullopt;
  return json::object{{"topic", topic}, {"level", level[0] - '0'}, {"seed", take_until("\n")}};
}

// Whether this "sheet" or "key" is exactly what the settings in its heading would produce.
bool is_untouched(std::string_view text, std::string_view version) try {
  const std::optional<json::object> settings = settings_in_heading(text);
  return settings && Heap().call({"quiz", *settings}).at(version).as_string() == text;
} catch (const Failure&) {
  return false;  // the heading names no topic or level that exists
}

}  // namespace

ExitStatus quiz(const QuizOptions& options) {
  if (!options.settings.contains("topic"))
    throw Failure("heaplab: --topic must be " + describe_values(declared_option("quiz", "topic")));
  const json::value made = Heap().call({"quiz", options.settings});
  const auto save = [&](const OutputFormat& format, std::string_view text) {
    OutputFile(options.output, format, {}, options.force).write(text);
  };
  if (options.json) {
    save({"a worksheet in JSON", {"json", "txt"}, starting_with(R"({"topic":)")},
         printable(json::serialize(made)) + "\n");
    return ExitStatus::success;
  }
  const std::string_view version = options.key ? "key" : "sheet";
  const std::string_view text = made.at(version).as_string();
  // A long seed is abbreviated in the heading, so such a sheet is recognised only if it is
  // identical.
  const auto recognises = [&](std::string_view old) {
    return old == text || is_untouched(old, version);
  };
  save({options.key ? "an unedited answer key" : "a blank worksheet", {"lab", "txt"}, recognises},
       text);
  return ExitStatus::success;
}

}  // namespace heaplab_cli
