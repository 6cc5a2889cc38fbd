#include "formats/numbers.hpp"
#include "protocol/collection_answer.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {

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
  return collect_and_answer(context, Collection::major);
}

Error minor(Context& context, const Arguments& /*in*/) {
  return collect_and_answer(context, Collection::minor);
}

}  // namespace hl::handlers
