#include "protocol/import.hpp"

#include "snapshot/v8_import.hpp"
#include "support/text.hpp"

namespace hl {

Refused import_snapshot(Machine& machine, std::string_view format, std::string_view bytes,
                        Progress& progress, Amount& amount) {
  const bool earlier = format == "v8-earlier";
  if (format != "v8" && !earlier) {
    return Refusal{"unknown format " + in_quotes(format) + "; use v8 or v8-earlier"};
  }
  if (earlier && machine.origin.empty()) return Refusal{"import the later snapshot first"};
  if (!earlier && (machine.heap.objects.last_id() != 0 || machine.heap.roots.depth() != 0)) {
    return Refusal{"a snapshot can only be imported into a fresh heap"};
  }

  // Reading counts the file's bytes, and building counts as many again.
  Runtime& runtime = machine.runtime;
  const auto report = [&](std::uint64_t done) {
    progress.set({done, std::uint64_t{2} * bytes.size()});
    runtime.meter.report();
    return !runtime.meter.cancelled;
  };
  Refusal interrupted{.message = "the import was cancelled", .error = "interrupted"};
  V8File file;
  if (Refused refused = read_v8_file(bytes, report, file)) {
    return runtime.meter.cancelled ? interrupted : refused;
  }

  amount = {file.nodes.size(), 0};
  for (const V8File::Node& node : file.nodes) amount.bytes += node.size;
  if (amount.objects >
      std::min<std::uint64_t>(runtime.settings.most_objects, runtime.meter.work_left)) {
    return Refusal{.message = "the snapshot is past this heap's quota", .error = "too large"};
  }
  machine.forget_analysis();
  if (earlier) {
    if (Refused refused = compare_with_earlier(file, machine.origin)) return refused;
  } else {
    const std::uint64_t bytes_per_node = bytes.size() / amount.objects;
    const auto report_node = [&](std::size_t done) {
      return report(bytes.size() + done * bytes_per_node);
    };
    if (!import_v8(file, report_node, machine.heap, machine.origin)) return interrupted;
    machine.note_import();
  }
  runtime.meter.charge(amount.objects);

  return std::nullopt;
}

}  // namespace hl
