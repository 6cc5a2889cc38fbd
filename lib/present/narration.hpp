#pragma once

#include "machine/aliases.hpp"
#include "machine/event.hpp"

namespace hl {

/// An event as a lecturer would tell it. `previous` is the kind of the one before.
std::string sentence(const Event& event, Event::Kind previous, const Names& names,
                     const Aliases& aliases);

}  // namespace hl
