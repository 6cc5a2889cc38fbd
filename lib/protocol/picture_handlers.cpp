#include "present/chart.hpp"
#include "present/dot.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {

namespace {

using Point = Timeline::Point;

void write_point(Writer& out, const Point& point) {
  out.begin_record();
  for (const auto& [heading, column] : timeline_columns) {
    out.members(heading, is_absent(point, column) ? std::nullopt : std::optional(point.*column));
  }
  out.end_record();
}

void write_box(Writer& out, const Picture::Box& box) {
  out.begin_record();
  out.members("key", box.key, "region", text(box.region), "lines", box.lines, "objects",
              box.amount.objects);
  out.key("ranges");
  out.list(box.ranges, [&](const auto& range) {
    out.put(std::vector<ObjectId>{{range.first}, {range.second}});
  });
  out.members("garbage", box.garbage, "finalizer_pending", box.finalizer_pending, "highlighted",
              box.highlighted);
  out.end_record();
}

void write_arrow(Writer& out, const Picture& picture, const Picture::Arrow& arrow) {
  out.begin_record();
  out.members("from", picture.boxes[arrow.from].key, "to", picture.boxes[arrow.to].key, "label",
              arrow.label);
  out.members("references", arrow.references, "remembered", arrow.remembered, "highlighted",
              arrow.highlighted);
  if (arrow.strength != Picture::Strength::strong) out.members("kind", text(arrow.strength));
  out.end_record();
}

}  // namespace

Error draw(Invocation& call, const Arguments& /*in*/) {
  Machine& machine = call.machine;
  const std::string_view highlight = call.options.text("highlight");
  const FoldingRules rules{.fold_from = static_cast<std::uint32_t>(call.options.whole("fold_from")),
                           .most_boxes = static_cast<std::uint32_t>(call.options.whole("most"))};
  const Result<Ref> subject =
      highlight.empty() ? Ref::null : machine.heap.find(machine.aliases.resolve(highlight));
  if (failed(subject)) return call.blame("highlight", subject.error);

  Budget budget(machine.meter);
  const Result<Picture> drawn = machine.survey(budget, [&](Analysis& analysis) {
    const Reasons* reasons = analysis.reasons(budget);
    return reasons == nullptr ? Picture()
                              : picture_heap(analysis.graph, *reasons, machine.aliases,
                                             subject.value, rules, budget);
  });
  if (failed(drawn)) return drawn.error;

  const Picture& picture = drawn.value;
  Writer& out = call.out;
  out.begin_record();
  out.members("dot", to_dot(picture), "caption", picture.caption);
  out.key("boxes");
  out.list(picture.boxes, [&](const auto& box) { write_box(out, box); });
  out.key("arrows");
  out.list(picture.arrows, [&](const auto& arrow) { write_arrow(out, picture, arrow); });
  out.end_record();
  return out.pay();
}

Error plot(Invocation& call, const Arguments& /*in*/) {
  const Timeline& timeline = call.machine.recorders.timeline;
  if (!call.machine.recorders.is_recording()) return Error::invalid_setting;
  if (const Error error = call.machine.meter.spend(timeline.size()); failed(error)) return error;

  const std::vector<Point> points = timeline.points();
  const std::string_view format = call.options.text("format");
  Writer& out = call.out;
  out.begin_record();
  out.key(format);
  if (format == "svg") out.text(to_svg(points, timeline.is_thinned()));
  if (format == "csv") out.text(to_csv(points));
  if (format == "points") out.list(points, [&](const Point& point) { write_point(out, point); });
  out.members("thinned", timeline.is_thinned());
  out.end_record();
  return out.pay();
}

}  // namespace hl::handlers
