#include "protocol/handlers.hpp"
#include "protocol/results.hpp"
#include "support/guarded.hpp"

namespace hl::handlers {
namespace {

/// The list is written before anything is freed, so that a collection whose answer cannot be given
/// does not happen. But on a full host the memory for the list can only come from the garbage
/// itself. Then the list is paid for beforehand, and written afterwards.
Error run_collection(Invocation& call, Collection kind) {
  const std::size_t start = call.out.size();
  bool is_written = true;
  const auto approve = [&](const IdList& garbage) {
    const Error error = guarded([&] { return answer(call, garbage); });
    if (error != Error::host_out_of_memory || garbage.ranges().empty()) return error;
    call.out.truncate(start);
    is_written = false;
    return Error::none;
  };
  const Result<IdList> freed = call.machine.collect(kind, std::cref(approve));
  if (failed(freed) || is_written) return freed.error;
  call.machine.heap.objects.shrink_to_fit();
  return answer(call, freed.value);
}

Error hand_over_events(Invocation& call, bool narrated) {
  EventLog& trace = call.machine.recorders.trace;
  const Error error = write_events(call.out, trace.events(), call.machine, narrated);
  if (!failed(error)) trace.clear();
  return error;
}

}  // namespace

Error collect(Invocation& call, const Arguments& /*in*/) {
  return run_collection(call, Collection::major);
}

Error minor(Invocation& call, const Arguments& /*in*/) {
  return run_collection(call, Collection::minor);
}

Error events(Invocation& call, const Arguments& /*in*/) { return hand_over_events(call, false); }

Error narrate(Invocation& call, const Arguments& /*in*/) { return hand_over_events(call, true); }

Error configure(Invocation& call, const Arguments& /*in*/) {
  const Options& options = call.options;
  Settings& settings = call.machine.runtime.settings;
  if (options.given("promote_age") != nullptr) settings.promote_age = options.whole("promote_age");
  if (options.given("collect_every") != nullptr)
    settings.collect_every = options.number("collect_every");
  return done(call);
}

Error record(Invocation& call, const Arguments& in) {
  call.machine.record(in[0].word.payload() != 0, call.options.text("watch"));
  return done(call);
}

}  // namespace hl::handlers
