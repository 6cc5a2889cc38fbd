#include "run.hpp"

#include "heap.hpp"
#include "input.hpp"
#include "output.hpp"
#include "transcript.hpp"

namespace heaplab_cli {

ExitStatus run(const RunOptions& options) {
  const Input lab = read_input(options.lab);
  Heap heap;

  if (options.json) {
    print_json(heap.run_lab(lab, {{"answer", "results"}}));
  } else {
    boost::json::object run_options{{"answer", "text"}};
    if (options.steps) run_options["steps"] = steps_before_summary;
    Transcript transcript;
    for_each_entry(heap.run_lab(lab, run_options),
                   [&](const Entry& entry) { transcript.add(entry); });
    transcript.finish();
  }
  if (heap.interrupted()) throw Interruption();
  return ExitStatus::success;
}

}  // namespace heaplab_cli
