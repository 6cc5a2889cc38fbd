#include "present/chart.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "support/prose.hpp"

namespace hl {

namespace {

using Point = Timeline::Point;

constexpr int left = 96;
constexpr int right = 756;

constexpr std::string_view preamble =
    R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 470" width="800" height="470" role="img">
<title>Memory over time</title>
<style>
text{font:13px Helvetica,Arial,sans-serif;fill:#222}.end{text-anchor:end}.middle{text-anchor:middle}
path{fill:none;stroke-linejoin:round}.grid{stroke:#ddd}.young{fill:#f8d896}.used{stroke:#8a5a00;stroke-width:1.5}
.old{fill:url(#hatch);stroke:#2a6496}.limit{stroke:#b00020;stroke-width:2;stroke-dasharray:7 4}
.minor{fill:#fff;stroke:#8a5a00;stroke-width:1.5}.major{fill:#2a6496;stroke:#2a6496}
</style>
<pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse"><rect width="6" height="6" fill="#dbe9f6"/><path d="M0 6L6 0" stroke="#7fa9cf"/></pattern>
<rect width="800" height="470" fill="#fff"/>
<path class="young" d="M96 12h22v14h-22z"/><text x="124" y="24">young</text>
<path class="old" d="M186 12h22v14h-22z"/><text x="214" y="24">old</text>
<path class="limit" d="M260 19h26"/><text x="292" y="24">limit</text>
<path class="minor" d="M350 19l5-5 5 5-5 5z"/><text x="366" y="24">minor</text>
<path class="major" d="M426 15h8v8h-8z"/><text x="440" y="24">major</text>
<text class="middle" transform="translate(16 165) rotate(-90)">Bytes in use</text>
<text class="middle" transform="translate(16 365) rotate(-90)">Objects visited</text>
)svg";

/// Maps values to pixels.
class Axis {
 public:
  Axis(std::uint64_t least, std::uint64_t most, std::uint64_t most_ticks, int from, int to)
      : from_(from), to_(to), least_(least), most_(std::max(most, least + 1)) {
    for (int round = 0; step_ * most_ticks < most - least; ++round) {
      step_ = round % 3 == 1 ? step_ / 2 * 5 : step_ * 2;  // 1, 2, 5, 10, ...
    }
  }

  /// From zero to the first tick at or above `most`.
  static Axis upright(std::uint64_t most, std::uint64_t most_ticks, int from, int to) {
    Axis axis(0, most, most_ticks, from, to);
    axis.most_ = axis.round_up(axis.most_);
    return axis;
  }

  long pixel(std::uint64_t value) const {
    const double share = static_cast<double>(value - least_) / static_cast<double>(most_ - least_);
    return std::lround(from_ + (to_ - from_) * share);
  }
  std::string at(std::uint64_t value) const { return std::to_string(pixel(value)); }

  std::vector<std::uint64_t> ticks() const {
    std::vector<std::uint64_t> values;
    for (std::uint64_t value = round_up(least_); value <= most_; value += step_)
      values.push_back(value);
    return values;
  }

  /// Long numbers lose their zeros to a prefix: "20M".
  std::string name(std::uint64_t tick) const {
    std::size_t thousands = 0;
    for (std::uint64_t step = step_; most_ >= 1'000'000 && step % 1000 == 0; step /= 1000) {
      tick /= 1000;
      ++thousands;
    }
    return grouped(tick) + (tick == 0 || thousands == 0 ? "" : std::string(1, " kMGTP"[thousands]));
  }

 private:
  std::uint64_t round_up(std::uint64_t value) const { return (value + step_ - 1) / step_ * step_; }

  int from_;
  int to_;
  std::uint64_t step_ = 1;
  std::uint64_t least_;
  std::uint64_t most_;
};

std::string path(const std::string& style, const std::string& outline) {
  return "<path class=\"" + style + "\" d=\"" + outline + "\"/>\n";
}

std::string label(const std::string& style, long x, long y, const std::string& words) {
  return "<text class=\"" + style + "\" x=\"" + std::to_string(x) + "\" y=\"" + std::to_string(y) +
         "\">" + words + "</text>\n";
}

std::string grid(const Axis& y) {
  std::string svg;
  for (const std::uint64_t tick : y.ticks()) {
    svg +=
        path("grid", "M" + std::to_string(left) + " " + y.at(tick) + "H" + std::to_string(right));
    svg += label("end", left - 8, y.pixel(tick) + 4, y.name(tick));
  }
  return svg;
}

std::string limit_line(std::span<const Point> points, const Axis& x, const Axis& y) {
  std::string line;
  Bytes before = 0;
  for (const Point& point : points) {
    if (point.limit == before) continue;
    if (before != 0) line += "H" + x.at(point.allocations);
    if (point.limit != 0) line += "M" + x.at(point.allocations) + " " + y.at(point.limit);
    before = point.limit;
  }
  return path("limit", before != 0 ? line + "H" + std::to_string(right) : line);
}

/// The outline of an area. In a thinned run it joins the most extreme points of every few pixels.
template <class Height, class Beyond = std::greater<>>
std::string outline(std::span<const Point> points, const Axis& x, const Axis& y, bool thinned,
                    Height height, Beyond beyond = {}) {
  constexpr long pixels_per_peak = 8;
  const auto column = [&](const Point& point) {
    return x.pixel(point.allocations) / pixels_per_peak;
  };
  std::vector<Point> kept(2, points.front());
  for (const Point& point : points) {
    if (!thinned || column(point) != column(kept.back())) kept.push_back(point);
    if (beyond(height(point), height(kept.back()))) kept.back() = point;
  }
  kept.push_back(points.back());
  std::string line = "M";
  for (const Point& point : kept) line += " " + x.at(point.allocations) + " " + y.at(height(point));
  return line;
}

std::string memory_panel(std::span<const Point> points, const Axis& x, bool thinned) {
  Bytes most = 0;
  for (const Point& point : points) most = std::max({most, point.used(), point.limit});
  const Axis y = Axis::upright(most, 6, 290, 44);

  const std::string used = outline(points, x, y, thinned, std::mem_fn(&Point::used));
  const std::string old = outline(points, x, y, thinned, std::mem_fn(&Point::old));
  const std::string troughs =
      thinned ? outline(points, x, y, true, std::mem_fn(&Point::used), std::less()) : "";
  const std::string floor = "V" + y.at(0) + "H" + std::to_string(left) + "z";
  return grid(y) + path("young", used + floor) + path("old", old + floor) +
         path("used", used + troughs) + limit_line(points, x, y);
}

/// A stem for each collection. In a thinned run, one for all those of a few pixels of time.
std::string work_panel(std::span<const Point> points, const Axis& x, bool thinned) {
  constexpr long pixels_per_stem = 11;
  std::map<long, Point> sums;
  std::vector<std::pair<long, Point>> stems;
  for (const Point& point : points) {
    if (point.minors + point.majors == 0) continue;
    const long across = x.pixel(point.allocations);
    if (!thinned) stems.emplace_back(across, point);
    Point& sum = sums[across - (across - left) % pixels_per_stem];
    sum.majors += point.majors;
    sum.visited += point.visited;
  }
  if (thinned) stems.assign(sums.begin(), sums.end());

  std::uint64_t most = 0;
  for (const auto& [across, stem] : stems) most = std::max(most, stem.visited);
  const Axis y = Axis::upright(most, 3, 410, 320);
  std::string minors;
  std::string majors;
  for (const auto& [across, stem] : stems) {
    const std::string line =
        "M" + std::to_string(across) + " " + y.at(0) + "V" + y.at(stem.visited);
    if (stem.majors != 0) majors += line + "m-4-4h8v8h-8z";
    if (stem.majors == 0) minors += line + "m-5 0l5-5 5 5-5 5z";
  }
  return grid(y) + path("minor", minors) + path("major", majors);
}

}  // namespace

std::string to_csv(std::span<const Point> points) {
  std::string csv;
  for (const auto& [heading, column] : timeline_columns) csv.append(heading).append(",");
  csv.back() = '\n';
  for (const Point& point : points) {
    for (const auto& [heading, column] : timeline_columns) {
      csv += (is_absent(point, column) ? "" : std::to_string(point.*column)) + ",";
    }
    csv.back() = '\n';
  }
  return csv;
}

std::string to_svg(std::span<const Point> points, bool thinned) {
  const Axis x(points.front().allocations, points.back().allocations, 10, left, right);
  std::string svg =
      std::string(preamble) + memory_panel(points, x, thinned) + work_panel(points, x, thinned);
  for (const std::uint64_t tick : x.ticks())
    svg += label("middle", x.pixel(tick), 434, x.name(tick));

  std::uint64_t minors = 0;
  std::uint64_t majors = 0;
  for (const Point& point : points) {
    minors += point.minors;
    majors += point.majors;
  }
  svg += label("end", right, 24, counted(minors, "minor") + ", " + counted(majors, "major"));
  return svg +
         label("middle", (left + right) / 2, 458,
               thinned
                   ? "Allocations (too many teeth to draw: lines join their peaks and troughs, and "
                     "stems add up work)"
                   : "Allocations") +
         "</svg>\n";
}

}  // namespace hl
