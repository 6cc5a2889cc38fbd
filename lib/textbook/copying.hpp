#pragma once

#include "textbook/layout.hpp"
#include "textbook/marking.hpp"

namespace hl::textbook {

/// Copies what the roots reach into to-space and abandons from-space, never looking at the garbage.
/// Breadth first, this is Cheney's algorithm.
Rearrangement copy_survivors(const Simulation& simulation, const Layout& layout, Order order,
                             Bytes to_space);

}  // namespace hl::textbook
