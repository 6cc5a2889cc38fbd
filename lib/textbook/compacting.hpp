#pragma once

#include "textbook/layout.hpp"
#include "textbook/marking.hpp"

namespace hl::textbook {

/// Sliding compaction, as in Lisp 2: marks, then slides the survivors down to the base. They keep
/// their order, and the free memory ends up in one piece.
Rearrangement compact(const Simulation& simulation, const Layout& layout, Order order);

}  // namespace hl::textbook
