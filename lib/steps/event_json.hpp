#pragma once

#include "formats/aliases.hpp"
#include "steps/event.hpp"

namespace hl {

/// With `aliases`, each event also gets a sentence, as "text".
void write_events(JsonWriter& out, std::span<const Event> events, const Names& names,
                  const Aliases* aliases);

}  // namespace hl
