#pragma once

#include "textbook/layout.hpp"
#include "textbook/marking.hpp"

namespace hl::textbook {

/// Marks what the roots reach, then walks the whole heap and frees the rest. Nothing moves, so the
/// free memory is left in holes between the survivors.
Rearrangement mark_sweep(const Simulation& simulation, const Layout& layout, Order order);

}  // namespace hl::textbook
