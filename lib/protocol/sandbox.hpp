#pragma once

#include "classroom/sandbox.hpp"
#include "gc/runtime.hpp"

namespace hl {

/// Gives the classroom sessions of its own, under the quotas of `caller`, which must outlive them.
classroom::Engine classroom_engine(Runtime& caller);

}  // namespace hl
