#pragma once

#include <functional>

#include "formats/aliases.hpp"
#include "steps/event.hpp"

namespace hl {

/// With `aliases`, each event also gets a sentence, as "text".
/// It asks `may_go_on` after each event, and stops at the first error that gives.
Error write_events(JsonWriter& out, std::span<const Event> events, const Names& names,
                   const Aliases* aliases, const std::function<Error()>& may_go_on);

}  // namespace hl
