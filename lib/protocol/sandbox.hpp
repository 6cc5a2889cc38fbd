#pragma once

#include "classroom/sandbox.hpp"
#include "gc/meter.hpp"

namespace hl {

/// Gives the classroom sessions of its own. Their work is charged to `payer`, which must outlive
/// them.
classroom::Engine classroom_engine(Meter& payer);

}  // namespace hl
