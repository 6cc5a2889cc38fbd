#pragma once

#include "machine/machine.hpp"
#include "protocol/progress.hpp"
#include "support/refusal.hpp"

namespace hl {

/// Loads a snapshot and sets `amount` to its size, or refuses and changes nothing.
Refused import_snapshot(Machine& machine, std::string_view format, std::string_view bytes,
                        Progress& progress, Amount& amount);

}  // namespace hl
