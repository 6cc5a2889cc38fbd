#include "textbook.hpp"

#include <boost/algorithm/string/join.hpp>

#include "heap.hpp"
#include "operation_table.hpp"
#include "option_flag.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// Runs the lab, then the operation with the flags as its last argument, and prints the answer.
ExitStatus run_then_ask(json::array operation, const TextbookOptions& options) {
  // Only the engine can tell whether a map or a list fits the heap, so their rules are quoted then.
  std::string rules;
  for (const auto& setting : options.settings) {
    const json::value& option = declared_option(operation.front().as_string(), setting.key());
    if (!suits_collector(option, options.collector)) {
      throw Failure("heaplab: " + options.collector + " takes no " + flag_for(option) +
                    ". It is for " + boost::join(words_at(option, "only_for"), ", ") + ".");
    }
    if (option.at("type") == "map" || option.at("type") == "list")
      rules += "\n  " + flag_for(option) + ": " + text_at(option, "summary");
  }

  Heap heap;
  heap.run_quietly(read_input(options.lab));
  operation.emplace_back(options.settings).as_object()["table"] = !options.json;
  heap.print_answer(operation, options.json,
                    {{"invalid setting", "an option does not fit this lab" + rules},
                     {"too large", "the addresses would pass 2^53 - 1"}});
  return ExitStatus::success;
}

}  // namespace

ExitStatus simulate(const TextbookOptions& options) {
  return run_then_ask({"simulate", options.collector}, options);
}

ExitStatus compare(const TextbookOptions& options) {
  return run_then_ask(json::array(1, "compare"), options);
}

}  // namespace heaplab_cli
