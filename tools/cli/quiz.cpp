#include "quiz.hpp"

#include <boost/json/serialize.hpp>

#include "heap.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {

namespace json = boost::json;

ExitStatus quiz(const QuizOptions& options) {
  if (valid_utf8(options.seed) != options.seed)
    throw Failure("heaplab: the seed is not UTF-8 text");
  Heap heap;
  std::string advice = "--topic must be one of:";
  const json::value listed = heap.call({"quiz"});
  for (const json::value& topic : listed.at("topics").as_array())
    advice.append(" ").append(topic.as_string());
  if (options.topic.empty()) throw Failure("heaplab: " + advice);

  const json::value made = heap.call({"quiz", json::object{{"topic", valid_utf8(options.topic)},
                                                           {"seed", options.seed},
                                                           {"level", options.level}}},
                                     {{"invalid setting", advice}});
  if (options.json) {
    print_or_save(options.output, printable(json::serialize(made)) + "\n");
  } else {
    print_or_save(options.output, made.at(options.key ? "key" : "sheet").as_string());
  }
  return ExitStatus::success;
}

}  // namespace heaplab_cli
