#pragma once

#include "protocol/context.hpp"

namespace hl {

/// Runs the collection that a program asked for, and writes the list of the ids that it freed.
Error collect_and_answer(Context& context, Collection kind);

/// Writes the result that the collection would give, and then calls it off.
void preview_collection(Context& context, Collection kind);

}  // namespace hl
