#include "explain.hpp"

#include "heap.hpp"
#include "output.hpp"
#include "snapshot_file.hpp"
#include "terminal.hpp"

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
  if (!options.object.empty()) watch["watch"] = valid_utf8(options.object);
  heap.run_quietly(file.as_input(), true, watch);
}

}  // namespace

ExitStatus explain(const ExplainOptions& options) {
  Heap heap;
  load(heap, options);
  if (!options.since.empty()) heap.import("v8-earlier", SnapshotFile(options.since));

  json::object question{{"suspects", options.suspects}};
  if (!options.object.empty()) question["object"] = valid_utf8(options.object);
  heap.print_answer(
      {"explain", question}, options.json,
      {{"unknown object", "there is no object \"" + printable(options.object) + "\""}});

  return ExitStatus::success;
}

}  // namespace heaplab_cli
