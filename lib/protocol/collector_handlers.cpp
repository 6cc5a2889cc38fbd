#include "formats/numbers.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {

namespace {

/// Answers before the sweep, so a collection whose answer cannot be given does not happen.
Collector::BeforeSweep write_garbage(Context& context) {
  return [&context](const Marks& marks) {
    context.out.begin_array();
    for (Slot slot = marks.first_unmarked(); slot < marks.end(); ++slot) {
      if (marks.contains(slot)) continue;
      context.write_id(slot);
      if (const Error error = context.pace_answer(); failed(error)) return error;
    }
    context.out.end_array();
    return context.check_response();
  };
}

}  // namespace

Error limit(Context& context, const Arguments& in) {
  context.runtime.settings.limit = in[0].number == 0 ? std::nullopt : std::optional(in[0].number);
  context.heap.observers.tell(&Observer::limit_changed);
  return context.done();
}

Error configure(Context& context, const Arguments& in) {
  Settings changed = context.runtime.settings;
  for (const auto& [key, value] : *in[0].options) {
    if (key == "promote_age") {
      const auto age = integer_in(value, 1, max_promote_age);
      if (!age) return Error::invalid_setting;
      changed.promote_age = static_cast<unsigned>(*age);
    } else if (key == "collect_every") {
      changed.collect_every = integer_in(value, 1);
      if (!changed.collect_every && !value.is_null()) return Error::invalid_setting;
    } else {
      return Error::invalid_setting;
    }
  }
  context.runtime.settings = changed;
  return context.done();
}

Error collect(Context& context, const Arguments& /*in*/) {
  const Collector::BeforeSweep answer = write_garbage(context);
  const Error error = context.runtime.collector.major(Cause::requested, &answer);
  context.runtime.collector.trim();
  return error;
}

Error minor(Context& context, const Arguments& /*in*/) {
  const Collector::BeforeSweep answer = write_garbage(context);
  return context.runtime.collector.minor(Cause::requested, &answer);
}

}  // namespace hl::handlers
