#include "run.hpp"

#include "heap.hpp"
#include "input.hpp"
#include "output.hpp"
#include "terminal.hpp"
#include "transcript.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

constexpr int steps_before_summary = 20;

void print_transcript(Heap& heap, const Input& lab, bool with_steps) {
  json::object form{{"answer", "text"}};
  if (with_steps) form["steps"] = steps_before_summary;
  heap.call({"record", with_steps, form});
  Transcript transcript;
  bool stopped = false;
  heap.exec_lab(lab, [&](const json::object& step) {
    if (stopped) return;
    transcript.add(step);
    stopped = was_interrupted(step);
  });
  transcript.finish();
}

}  // namespace

ExitStatus run(const RunOptions& options) {
  const Input lab = read_input(options.lab);
  Heap heap;

  if (options.json) {
    print_json(heap.results_of(lab));
  } else {
    print_transcript(heap, lab, options.steps);
  }
  if (heap.interrupted()) throw Interruption();
  return ExitStatus::success;
}

}  // namespace heaplab_cli
