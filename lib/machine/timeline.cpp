#include "machine/timeline.hpp"

#include <algorithm>
#include <bit>

namespace hl {

namespace {

using Point = Timeline::Point;

constexpr std::size_t most_points = 4000;
constexpr std::uint64_t most_stretches = 400;

/// Keeps up to four points of each stretch, in place. A point that goes passes its collections on
/// to the next one kept, so the totals stay exact.
void thin(std::vector<Point>& points) noexcept {
  const std::uint64_t start = points.front().allocations;
  // As a power of two, so that each stretch is made of whole earlier ones.
  const std::uint64_t width =
      std::bit_ceil((points.back().allocations - start) / most_stretches + 1);
  auto kept = points.begin() + 1;
  for (auto first = kept; first != points.end();) {
    const std::uint64_t next_start = start + ((first->allocations - start) / width + 1) * width;
    const auto end =
        std::ranges::lower_bound(first, points.end(), next_start, {}, &Point::allocations);
    const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &Point::used);
    const auto oldest = std::ranges::max_element(first, end, {}, &Point::old);
    for (; first != end; ++first) {
      if (first == lowest || first == highest || first == oldest || first + 1 == end) {
        *kept++ = *first;
      } else {
        first[1].minors += first->minors;
        first[1].majors += first->majors;
        first[1].visited += first->visited;
      }
    }
  }
  points.erase(kept, points.end());
}

}  // namespace

void Timeline::restart() {
  points_.reserve(most_points);
  points_.clear();
  thinned_ = false;
  sample();
}

std::vector<Point> Timeline::points() const {
  std::vector<Point> points = points_;
  if (thinned_) thin(points);
  return points;
}

void Timeline::sample() noexcept {
  if (points_.size() == most_points) {
    thin(points_);
    thinned_ = true;
  }
  points_.push_back({heap_.objects.last_id(), line_, heap_.used_bytes - heap_.old_bytes,
                     heap_.old_bytes, settings_.limit.value_or(0), 0, 0, 0});
}

void Timeline::collected(Collection kind, Cause /*cause*/, std::uint64_t visited) noexcept {
  sample();
  ++(kind == Collection::minor ? points_.back().minors : points_.back().majors);
  points_.back().visited = visited;
}

}  // namespace hl
