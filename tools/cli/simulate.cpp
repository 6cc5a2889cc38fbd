#include "simulate.hpp"

#include <algorithm>
#include <vector>

namespace heaplab_cli {
namespace {

void check_flags_suit_collector(const SimulateOptions& options) {
  const auto only_for = [&](bool given, const std::string& flag,
                            const std::vector<std::string>& collectors) {
    if (!given || std::ranges::count(collectors, options.collector) != 0) return;
    std::string message = "heaplab: " + options.collector + " takes no " + flag + ". It is for";
    for (const std::string& collector : collectors) message += " " + collector + ",";
    message.back() = '.';
    throw Failure(message);
  };
  only_for(options.order.has_value(), "--order", {"mark-sweep", "compacting", "copying"});
  only_for(options.to_space.has_value(), "--to-space", {"copying"});
  only_for(options.barrier.has_value(), "--barrier", {"incremental"});
  only_for(options.script.has_value(), "--script", {"incremental"});
}

}  // namespace

ExitStatus simulate(const SimulateOptions& options) {
  check_flags_suit_collector(options);
  Question question(options);
  if (options.order) question.settings["order"] = *options.order;
  if (options.barrier) question.settings["barrier"] = *options.barrier;
  question.add_bytes("--to-space", "to_space", options.to_space);
  question.add_json("--script", "script", options.script,
                    R"(--script must be a list of ["scan"] and ["set_field", OBJ, field, REF], )"
                    R"(and may name only reachable objects)");
  return question.ask({"simulate", options.collector});
}

}  // namespace heaplab_cli
