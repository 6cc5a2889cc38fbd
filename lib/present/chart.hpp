#pragma once

#include <span>
#include <string>

#include "machine/timeline.hpp"

namespace hl {

inline constexpr std::array<std::pair<std::string_view, std::uint64_t Timeline::Point::*>, 8>
    timeline_columns{{
        {"allocations", &Timeline::Point::allocations},
        {"line", &Timeline::Point::line},
        {"young_bytes", &Timeline::Point::young},
        {"old_bytes", &Timeline::Point::old},
        {"limit", &Timeline::Point::limit},
        {"minors", &Timeline::Point::minors},
        {"majors", &Timeline::Point::majors},
        {"visited", &Timeline::Point::visited},
    }};

inline bool is_absent(const Timeline::Point& point, std::uint64_t Timeline::Point::* column) {
  return point.*column == 0 &&
         (column == &Timeline::Point::limit || column == &Timeline::Point::line);
}

std::string to_csv(std::span<const Timeline::Point> points);

/// Memory over time, above the work of the collections. There must be at least one point.
std::string to_svg(std::span<const Timeline::Point> points, bool thinned);

}  // namespace hl
