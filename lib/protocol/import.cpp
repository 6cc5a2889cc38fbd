#include "protocol/import.hpp"

#include "formats/text.hpp"
#include "formats/v8_import.hpp"

namespace hl {

Refused import_snapshot(Context& context, std::string_view format, std::string_view bytes,
                        Progress& progress) {
  const bool earlier = format == "v8-earlier";
  if (format != "v8" && !earlier) {
    return Refusal{"unknown format " + in_quotes(format) + "; use v8 or v8-earlier"};
  }
  if (earlier && context.origin.empty()) return Refusal{"import the later snapshot first"};
  if (!earlier && (context.heap.objects.last_id() != 0 || context.heap.roots.depth() != 0)) {
    return Refusal{"a snapshot can only be imported into a fresh heap"};
  }
  constexpr std::size_t answer_room = 4 * JsonWriter::longest_scalar;
  context.out.set_aside(answer_room);

  // Reading counts the file's bytes, and building counts as many again.
  Runtime& runtime = context.runtime;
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

  Amount amount{file.nodes.size(), 0};
  for (const V8File::Node& node : file.nodes) amount.bytes += node.size;
  if (amount.objects >
      std::min<std::uint64_t>(runtime.settings.most_objects, runtime.meter.work_left)) {
    return Refusal{.message = "the snapshot is past this heap's quota", .error = "too large"};
  }
  context.forget_analysis();
  if (earlier) {
    if (Refused refused = compare_with_earlier(file, context.origin)) return refused;
  } else {
    const std::uint64_t bytes_per_node = bytes.size() / amount.objects;
    const auto report_node = [&](std::size_t done) {
      return report(bytes.size() + done * bytes_per_node);
    };
    if (!import_v8(file, report_node, context.heap, context.origin)) return interrupted;
    context.heap.last_imported = context.heap.objects.last_id();
    runtime.collector.restart_allocation_count();
    context.set_recording(false);
  }
  runtime.meter.charge(amount.objects);

  context.out.release(answer_room);
  context.write_amount(amount);
  return std::nullopt;
}

}  // namespace hl
