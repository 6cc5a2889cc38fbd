#include "explain.hpp"

#include "heap.hpp"
#include "option_flag.hpp"
#include "snapshot_file.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// A lab is never a JSON object, and a snapshot always is. The name catches an empty or zipped one.
bool is_snapshot(const SnapshotFile& file) {
  const std::string_view bytes = without_byte_order_mark(file.bytes());
  const std::size_t start = bytes.find_first_not_of(" \t\r\n");
  return (start != std::string_view::npos && bytes[start] == '{') ||
         file.name().find(".heapsnapshot") != std::string::npos;
}

void load(Heap& heap, const ExplainOptions& options) {
  const SnapshotFile file(options.file);
  if (is_snapshot(file)) return heap.import("v8", file);
  if (!options.since.empty()) throw Failure("heaplab: --since compares two snapshots, not labs");
  json::object watch;
  if (const json::value* object = options.settings.if_contains("object")) watch["watch"] = *object;
  heap.call({"record", true, watch});
  heap.run_quietly(file.as_input());
}

}  // namespace

ExitStatus explain(const ExplainOptions& options) {
  Heap heap;
  load(heap, options);
  if (!options.since.empty()) heap.import("v8-earlier", SnapshotFile(options.since));
  heap.print_answer({"explain", options.settings}, options.json,
                    object_messages(options.settings, "object"));
  return ExitStatus::success;
}

}  // namespace heaplab_cli
