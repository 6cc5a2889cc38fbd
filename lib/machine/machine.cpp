#include "machine/machine.hpp"

namespace hl {

void Machine::limit(Bytes bytes) {
  runtime.settings.limit = bytes == 0 ? std::nullopt : std::optional(bytes);
  heap.observers.tell(&Observer::limit_changed);
}

Result<IdList> Machine::collect(Collection kind,
                                const std::function<Error(const IdList&)>& approve) {
  // A collection clears its marks before it meters anything.
  if (meter.work_left == 0) return Error::too_large;
  IdList freed;
  const auto list_garbage = [&](const Marks& marks) {
    for (Ref object = marks.first_unmarked(); object < marks.end(); ++object) {
      if (!marks.contains(object)) freed.add(heap.objects.id(object));
    }
    return approve(freed);
  };
  const Collector::BeforeFreeing before_freeing = std::cref(list_garbage);
  Collector& collector = runtime.collector;
  forget_analysis();
  const Error error = kind == Collection::minor
                          ? collector.minor(Cause::requested, &before_freeing)
                          : collector.major(Cause::requested, &before_freeing);
  if (kind == Collection::major) collector.trim();
  if (failed(error)) return error;
  return freed;
}

Result<IdList> Machine::preview(Collection kind) {
  std::optional<IdList> garbage;
  const Error error = collect(kind, [&](const IdList& freed) {
                        garbage = freed;
                        return Error::interrupted;
                      }).error;
  return garbage ? Result<IdList>(std::move(*garbage)) : error;
}

void Machine::record(bool on, Text watched) {
  std::function<Id()> find_watched = [this, word = std::string(watched)] {
    return aliases.resolve(word);
  };
  if (on) recorders.timeline.restart();
  recorders.history.restart(std::move(find_watched));
  recorders.set_recording(on);
}

void Machine::drop_analysis() { analysis_.reset(); }

void Machine::note_import() {
  runtime.collector.restart_allocation_count();
  recorders.set_recording(false);
  name_footprint_allowed_ += 2 * names.footprint();  // every name that it added is in use
}

/// Waiting until the names have outgrown both their last total and the heap keeps the cost of this
/// walk constant for each new name.
void Machine::collect_names() {
  constexpr std::size_t slack = std::size_t{1} << 16;
  std::size_t places = 0;
  if (names.footprint() > slack) {
    std::vector<bool> used(names.bound());
    recorders.history.mark_names(used);
    recorders.trace.mark_names(used);
    places = heap.mark_names(used);
    names.keep_only(used);
  }
  name_footprint_allowed_ = 2 * names.footprint() + 2 * places + slack;
}

}  // namespace hl
