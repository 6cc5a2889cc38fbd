#pragma once

#include "formats/refusal.hpp"
#include "protocol/context.hpp"
#include "protocol/progress.hpp"

namespace hl {

/// Loads a snapshot and writes the answer, or refuses and changes nothing.
Refused import_snapshot(Context& context, std::string_view format, std::string_view bytes,
                        Progress& progress);

}  // namespace hl
