#pragma once

#include <span>
#include <string>

#include "pictures/timeline.hpp"

namespace hl {

/// Memory over time, above the work of the collections. There must be at least one point.
std::string to_svg(std::span<const Timeline::Point> points, bool thinned);

}  // namespace hl
