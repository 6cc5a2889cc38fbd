#include "run.hpp"

#include <array>
#include <boost/json/serializer.hpp>

#include "heap.hpp"
#include "input.hpp"
#include "output.hpp"
#include "terminal.hpp"
#include "transcript.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

constexpr int steps_before_summary = 20;

void print_transcript(Heap& heap, const Input& lab) {
  Transcript transcript;
  bool stopped = false;
  heap.exec_lab(lab, [&](const json::object& step) {
    if (stopped) return;
    transcript.add(step);
    stopped = was_interrupted(step);
  });
  transcript.finish();
}

void print_results(Heap& heap, const Input& lab) {
  json::serializer serializer;
  std::array<char, 4096> buffer{};
  std::string result;
  bool first = true;
  heap.exec_lab(lab, [&](const json::object& step) {
    // The bracket waits for the first result, so that a refused lab prints nothing.
    result = first ? '[' : ',';
    first = false;
    serializer.reset(&step.at("result"));
    while (!serializer.done()) result += serializer.read(buffer.data(), buffer.size());
    print(printable(result));
  });
  print(first ? "[]\n" : "]\n");
}

}  // namespace

ExitStatus run(const RunOptions& options) {
  const Input lab = read_input(options.lab);
  Heap heap;
  if (options.steps) heap.call({"record", true, json::object{{"steps", steps_before_summary}}});
  if (options.json) {
    print_results(heap, lab);
  } else {
    print_transcript(heap, lab);
  }
  if (heap.interrupted()) throw Interruption();
  return ExitStatus::success;
}

}  // namespace heaplab_cli
