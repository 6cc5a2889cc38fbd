#include "explain/analysis.hpp"
#include "formats/options.hpp"
#include "gc/whole_heap.hpp"
#include "pictures/chart.hpp"
#include "pictures/dot.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {

namespace {

using Point = Timeline::Point;

constexpr std::uint64_t most_boxes = 1000;

constexpr std::array<std::pair<std::string_view, std::uint64_t Point::*>, 8> columns{{
    {"allocations", &Point::allocations},
    {"line", &Point::line},
    {"young_bytes", &Point::young},
    {"old_bytes", &Point::old},
    {"limit", &Point::limit},
    {"minors", &Point::minors},
    {"majors", &Point::majors},
    {"visited", &Point::visited},
}};

bool is_absent(const Point& point, std::uint64_t Point::* column) {
  return point.*column == 0 && (column == &Point::limit || column == &Point::line);
}

std::string to_csv(std::span<const Point> points) {
  std::string csv;
  for (const auto& [heading, column] : columns) csv.append(heading).append(",");
  csv.back() = '\n';
  for (const Point& point : points) {
    for (const auto& [heading, column] : columns) {
      csv += (is_absent(point, column) ? "" : std::to_string(point.*column)) + ",";
    }
    csv.back() = '\n';
  }
  return csv;
}

void write_point(JsonWriter& out, const Point& point) {
  out.begin_object();
  for (const auto& [heading, column] : columns) {
    out.key(heading);
    is_absent(point, column) ? out.null() : out.number(point.*column);
  }
  out.end_object();
}

void write_box(JsonWriter& out, const Picture::Box& box) {
  out.begin_object();
  out.key("key").text(box.key);
  out.key("region").text(text(box.region));
  out.key("lines").array(box.lines, [&](const std::string& line) { out.text(line); });
  out.key("objects").number(box.amount.objects);
  out.key("ranges").array(box.ranges, [&](const auto& range) {
    out.array(std::array{range.first, range.second}, [&](Id id) { out.id(id); });
  });
  out.key("garbage").boolean(box.garbage);
  out.key("finalizer_pending").boolean(box.finalizer_pending);
  out.key("highlighted").boolean(box.highlighted);
  out.end_object();
}

void write_arrow(JsonWriter& out, const Picture& picture, const Picture::Arrow& arrow) {
  out.begin_object();
  out.key("from").text(picture.boxes[arrow.from].key);
  out.key("to").text(picture.boxes[arrow.to].key);
  out.key("label").text(arrow.label);
  out.key("references").number(arrow.references);
  out.key("remembered").boolean(arrow.remembered);
  out.key("highlighted").boolean(arrow.highlighted);
  out.end_object();
}

}  // namespace

Error draw(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::string_view highlight = options.text("highlight");
  FoldingRules rules;
  rules.fold_from = options.number("fold_from", 5, max_objects).value_or(rules.fold_from);
  rules.most_boxes = options.number("most", 1, most_boxes).value_or(rules.most_boxes);
  if (!options.all_valid()) return Error::invalid_setting;
  const Result<Slot> subject =
      highlight.empty() ? Slot::null : context.heap.find(context.aliases.resolve(highlight));
  if (failed(subject)) return subject.error;

  Pace pace(context.runtime.meter);
  if (stop_before_reading(context.heap, pace)) return pace.error();
  Analysis* analysis = context.analysis(pace);
  const Reasons* reasons = analysis != nullptr ? analysis->reasons(pace) : nullptr;
  if (reasons == nullptr) return pace.error();
  const Picture picture =
      picture_heap(analysis->graph, *reasons, context.aliases, subject.value, rules, pace);
  if (failed(pace.error())) return pace.error();

  JsonWriter& out = context.out;
  out.begin_object();
  out.key("dot").text(to_dot(picture));
  out.key("caption").text(picture.caption);
  out.key("boxes").array(picture.boxes, [&](const auto& box) { write_box(out, box); });
  out.key("arrows").array(picture.arrows,
                          [&](const auto& arrow) { write_arrow(out, picture, arrow); });
  out.end_object();
  return context.pay_for_answer();
}

Error plot(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::size_t format = options.choice("format", {"svg", "csv", "points"});
  if (!options.all_valid() || !context.recording) return Error::invalid_setting;
  if (const Error error = context.runtime.meter.spend(context.timeline.size()); failed(error)) {
    return error;
  }
  const std::vector<Point> points = context.timeline.points();
  const bool thinned = context.timeline.is_thinned();

  JsonWriter& out = context.out;
  out.begin_object();
  if (format == 0) out.key("svg").text(to_svg(points, thinned));
  if (format == 1) out.key("csv").text(to_csv(points));
  if (format == 2)
    out.key("points").array(points, [&](const Point& point) { write_point(out, point); });
  out.key("thinned").boolean(thinned);
  out.end_object();
  return context.pay_for_answer();
}

}  // namespace hl::handlers
