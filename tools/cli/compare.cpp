#include "compare.hpp"

#include <boost/json/parse.hpp>
#include <charconv>

#include "heap.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {

namespace json = boost::json;

Question::Question(const CompareOptions& options) : options_(options) {
  settings["table"] = !options.json;
  add_bytes("--base", "base", options.base);
  add_bytes("--header", "header", options.header);
  add_json("--addresses", "addresses", options.addresses,
           R"(--addresses must place every object in the heap, garbage included, with no overlap )"
           R"(and none below --base, as in {"A": 0, "o2": 32})");
}

void Question::add_bytes(const std::string& flag, const char* key,
                         const std::optional<std::string>& value) {
  if (!value) return;
  constexpr std::int64_t most = (std::int64_t{1} << 53) - 1;
  std::int64_t bytes = -1;
  const char* end = value->data() + value->size();
  if (std::from_chars(value->data(), end, bytes).ptr != end || bytes < 0 || bytes > most) {
    throw Failure("heaplab: " + flag + " must be a whole number from 0 to 2^53 - 1, not \"" +
                  printable(*value) + "\"");
  }
  settings[key] = bytes;
}

void Question::add_json(const std::string& flag, const char* key,
                        const std::optional<std::string>& value, const std::string& rule) {
  if (!value) return;
  boost::system::error_code error;
  settings[key] = json::parse(*value, error);
  if (error) throw Failure("heaplab: " + flag + " is not valid JSON\n  " + rule);
  rules_ += "\n  " + rule;
}

ExitStatus Question::ask(json::array operation) const {
  Heap heap;
  heap.run_quietly(read_input(options_.lab));
  operation.emplace_back(settings);
  heap.print_answer(operation, options_.json,
                    {{"invalid setting", "an option does not fit this lab" + rules_},
                     {"too large", "the addresses would pass 2^53 - 1"}});

  return ExitStatus::success;
}

ExitStatus compare(const CompareOptions& options) {
  return Question(options).ask(json::array(1, "compare"));
}

}  // namespace heaplab_cli
