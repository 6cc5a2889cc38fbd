#include "protocol/handlers.hpp"
#include "steps/event_json.hpp"

namespace hl::handlers {

namespace {

Error hand_over_events(Context& context, const Aliases* aliases) {
  const Error error = write_events(context.out, context.trace.events(), context.names, aliases,
                                   [&] { return context.pay_for_answer(); });
  if (!failed(error)) context.trace.clear();
  return error;
}

}  // namespace

Error trace(Context& context, const Arguments& in) {
  context.heap.observers.set(context.trace, in[0].number != 0);
  return context.done();
}

Error events(Context& context, const Arguments& /*in*/) {
  return hand_over_events(context, nullptr);
}

Error narrate(Context& context, const Arguments& /*in*/) {
  return hand_over_events(context, &context.aliases);
}

}  // namespace hl::handlers
