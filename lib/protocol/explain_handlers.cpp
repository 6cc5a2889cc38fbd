#include "explain/cut.hpp"
#include "explain/report.hpp"
#include "formats/options.hpp"
#include "formats/slots.hpp"
#include "gc/whole_heap.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {

namespace {

void write_edge(Context& context, const Graph& graph, Edge edge) {
  write(context.out, Holding::of(graph.heap, graph.owner(edge), graph.field(edge).name()),
        context.names);
}

Error write_edges(Context& context, const Graph& graph, std::span<const Edge> edges) {
  for (const Edge edge : edges) {
    write_edge(context, graph, edge);
    if (const Error error = context.pay_for_answer(); failed(error)) return error;
  }
  return Error::none;
}

Error write_why(Context& context, Analysis& analysis, Pace& pace, Slot object) {
  const Graph& graph = analysis.graph;
  const Reasons* reasons = analysis.reasons(pace);
  if (reasons == nullptr) return pace.error();
  const std::vector<Edge> path = reasons->routes().path_to(object);
  if (pace.stop(path.size())) return pace.error();
  const bool rooted = reasons->of(object) == Reason::reachable;

  JsonWriter& out = context.out;
  out.begin_object();
  out.key("reason").text(text(reasons->of(object)));
  out.key("root");
  rooted ? write_edge(context, graph, path.front()) : out.null();
  out.key("path").begin_array();
  const Error error = write_edges(context, graph, std::span(path).subspan(rooted ? 1 : 0));
  if (failed(error)) return error;
  out.begin_object();
  out.key("object").id(graph.id(object));
  out.end_object();
  out.end_array();
  out.end_object();
  return context.pay_for_answer();
}

/// An id, a lab's name, or "@" and V8's own id.
Id find_subject(const Context& context, std::string_view word) {
  if (const Id id = context.aliases.resolve(word)) return id;
  if (!word.starts_with('@')) return 0;
  const Table<Origin::Node>& nodes = context.origin.nodes;
  const Id wanted = parse_id("o" + std::string(word.substr(1)));
  const Origin::Node* found = std::ranges::find(nodes, wanted, &Origin::Node::source_id);
  return found == nodes.end() ? 0 : found - nodes.begin() + 1;
}

}  // namespace

Error why(Context& context, const Arguments& in) {
  Pace pace(context.runtime.meter);
  Analysis* analysis = context.analysis(pace);
  return analysis != nullptr ? write_why(context, *analysis, pace, in[0].object) : pace.error();
}

Error retained(Context& context, const Arguments& in) {
  Pace pace(context.runtime.meter);
  Analysis* analysis = context.analysis(pace);
  const Dominators* dominators = analysis != nullptr ? analysis->dominators(pace) : nullptr;
  if (dominators == nullptr) return pace.error();
  context.write_amount(dominators->retained(in[0].object));
  return context.pay_for_answer();
}

Error cut(Context& context, const Arguments& in) {
  const std::string_view near = in[1].text;
  if (!near.empty() && near != "object" && near != "roots") return Error::invalid_setting;
  Pace pace(context.runtime.meter);
  Analysis* analysis = context.analysis(pace);
  const Dominators* dominators = analysis != nullptr ? analysis->dominators(pace) : nullptr;
  if (dominators == nullptr) return pace.error();
  const auto edges =
      cut_from_roots(analysis->graph, *dominators, in[0].object, near == "roots", pace);
  if (!edges) return pace.error();
  context.out.begin_array();
  if (const Error error = write_edges(context, analysis->graph, *edges); failed(error))
    return error;
  context.out.end_array();
  return context.pay_for_answer();
}

Error leaks(Context& context, const Arguments& in) {
  Pace pace(context.runtime.meter);
  Analysis* analysis = context.analysis(pace);
  const std::vector<Suspect>* suspects = analysis != nullptr ? analysis->suspects(pace) : nullptr;
  if (suspects == nullptr) return pace.error();
  const Dominators& dominators = *analysis->dominators(pace);
  std::vector<const Suspect*> largest;
  for (const Suspect& suspect : *suspects) {
    if (largest.size() < in[0].number) largest.push_back(&suspect);
  }
  std::ranges::sort(largest, std::greater(), [&](const Suspect* suspect) {
    return std::pair(dominators.retained(suspect->object).bytes, suspects->data() - suspect);
  });

  JsonWriter& out = context.out;
  out.begin_array();
  for (const Suspect* suspect : largest) {
    out.begin_object();
    out.key("object").id(context.heap.objects.id(suspect->object));
    out.key("label");
    context.write_label(suspect->object);
    out.key("retained");
    context.write_amount(dominators.retained(suspect->object));
    out.key("pile");
    context.write_amount({suspect->count, suspect->bytes});
    out.key("why");
    const Error error = write_why(context, *analysis, pace, suspect->object);
    if (failed(error)) return error;
    out.end_object();
  }
  out.end_array();
  return context.pay_for_answer();
}

Error explain(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::string_view subject = options.text("object");
  const std::uint64_t most_suspects = options.number("suspects", 0, 100).value_or(3);
  if (!options.all_valid()) return Error::invalid_setting;
  Pace pace(context.runtime.meter);
  if (stop_before_reading(context.heap, pace) || pace.stop(context.origin.nodes.size() / 16)) {
    return pace.error();
  }
  const Id id = find_subject(context, subject);
  if (!subject.empty() && context.heap.find(id).error == Error::unknown_object) {
    return Error::unknown_object;
  }

  Analysis* analysis = context.analysis(pace);
  if (analysis == nullptr) return pace.error();
  const ReportSources sources{*analysis, context.aliases, context.history, pace};
  boost::json::object facts =
      subject.empty() ? report_on_heap(sources, most_suspects) : report_on_object(sources, id);
  if (failed(pace.error())) return pace.error();
  std::string words = report_text(facts);
  facts["text"] = words;
  return context.answer(std::move(facts));
}

Error record(Context& context, const Arguments& in) {
  Options options(in[1].options);
  const std::string_view watched = options.text("watch");
  const auto steps = options.number("steps", 1, 10'000);
  const auto until_line = options.number("until_line", 0);
  const auto until_collection = options.number("until_collection", 1);
  const std::size_t answer = options.choice("answer", {"entries", "results", "text"});
  options.require(until_line || !until_collection);
  if (!options.all_valid()) return Error::invalid_setting;
  if (in[0].number != 0) context.timeline.restart();
  context.narrating_labs = steps && in[0].number != 0;
  context.lab_steps.summarise_after(steps.value_or(1));
  context.lab_answer = static_cast<LabAnswer>(answer);
  context.last_line_to_run = until_line.value_or(max_bytes);
  context.collection_to_stop_at = until_collection.value_or(0);
  context.history.restart(std::string(watched));
  context.set_recording(in[0].number != 0);
  return context.done();
}

}  // namespace hl::handlers
