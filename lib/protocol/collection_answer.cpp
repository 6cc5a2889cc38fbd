// The list is written before the sweep, so that a collection whose answer cannot be given does not
// happen. But on a full host the memory for the list can only come from the garbage itself. Then
// the ids are noted as ranges, and written after the sweep.

#include "protocol/collection_answer.hpp"

#include "heap/guarded.hpp"

namespace hl {

namespace {

struct IdRange {
  Id first;
  Id last;
};

/// Stops at the first error that `visit(id)` gives.
template <class Visit>
Error for_each_garbage(const Objects& objects, const Marks& marks, Visit&& visit) {
  for (Slot slot = marks.first_unmarked(); slot < marks.end(); ++slot) {
    if (marks.contains(slot)) continue;
    if (const Error error = visit(objects.id(slot)); failed(error)) return error;
  }
  return Error::none;
}

Error write_garbage(Context& context, const Marks& marks) {
  context.out.begin_array();
  const Error error = for_each_garbage(context.heap.objects, marks, [&](Id id) {
    context.out.id(id);
    return context.pay_for_answer();
  });
  context.out.end_array();
  return failed(error) ? error : context.pay_for_answer();
}

Error note_garbage(Context& context, const Marks& marks, Table<IdRange>& ranges) {
  std::uint64_t bytes = 1;
  return for_each_garbage(context.heap.objects, marks, [&](Id id) {
    if (ranges.empty() || ranges.back().last + 1 != id) ranges.push_back({id, id});
    ranges.back().last = id;
    bytes += id_text(id).size() + std::string_view(R"("",)").size();
    return context.pay_for_answer(bytes);
  });
}

void write_ranges(JsonWriter& out, std::span<const IdRange> ranges) {
  out.begin_array();
  for (const auto [first, last] : ranges) {
    for (Id id = first; id <= last; ++id) out.id(id);
  }
  out.end_array();
}

Error run_collection(Context& context, Collection kind, const Collector::BeforeSweep& answer) {
  Collector& collector = context.runtime.collector;
  return kind == Collection::minor ? collector.minor(Cause::requested, &answer)
                                   : collector.major(Cause::requested, &answer);
}

}  // namespace

Error collect_and_answer(Context& context, Collection kind) {
  const std::size_t start = context.out.size();
  Table<IdRange> unwritten;
  const auto answer = [&](const Marks& marks) {
    const Error error = guarded([&] { return write_garbage(context, marks); });
    if (error != Error::host_out_of_memory || marks.first_unmarked() == marks.end()) return error;
    context.out.truncate(start);
    return note_garbage(context, marks, unwritten);
  };
  const Error error = run_collection(context, kind, std::cref(answer));
  if (kind == Collection::major) context.runtime.collector.trim();
  if (failed(error) || unwritten.empty()) return error;
  context.heap.objects.shrink_to_fit();
  write_ranges(context.out, unwritten);
  return Error::none;
}

void preview_collection(Context& context, Collection kind) {
  const std::size_t start = context.out.size();
  context.begin_result();
  bool written = false;
  const Error error = run_collection(context, kind, [&](const Marks& marks) {
    const Error unwritten = write_garbage(context, marks);
    written = !failed(unwritten);
    return written ? Error::interrupted : unwritten;
  });
  if (written) return;
  context.abandon_answer(start, error);
  context.out.text(text(error));
}

}  // namespace hl
