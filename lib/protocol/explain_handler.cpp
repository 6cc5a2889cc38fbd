#include "lab/spelling.hpp"
#include "present/report_text.hpp"
#include "protocol/handlers.hpp"
#include "protocol/results.hpp"

namespace hl::handlers {
namespace {

std::optional<std::uint32_t> line_or_null(std::uint32_t line) {
  return line != 0 ? std::optional(line) : std::nullopt;
}

/// Writes the members of a report.
class FactWriter {
 public:
  FactWriter(Writer& out, const Wording& wording) : out_(out), wording_(wording) {}

  void add(const HeapReport& report) {
    out_.members("source", graph_.is_imported() ? "v8" : "lab", "objects",
                 graph_.heap.objects.count(), "bytes", graph_.heap.used_bytes, "reachable",
                 report.reachable);
    if (report.new_bytes) out_.members("new_bytes", *report.new_bytes);
    add_list("suspects", report.suspects, [&](const SuspectReport& suspect) { add(suspect); });
    out_.members("more_suspects", report.more_suspects);
    add_list("kept_by_collector", report.garbage, [&](const HeapReport::Garbage& group) {
      add(group.amount);
      add_record("example", [&] { add(group.example.object); });
      add(group.example);
    });
  }

  void add(const ObjectReport& report) {
    if (report.retention) {
      add(report.retention->object);
      out_.members("size", graph_.size(report.retention->object));
      add(*report.retention);
    } else {
      out_.members("object", ObjectId{report.id}, "description",
                   show_id(report.id, wording_.aliases()), "reason", "freed");
    }
    if (report.is_reachable()) {
      out_.members("retained", report.retained);
      add(report.fix);
    }
    out_.members("allocated_at", line_or_null(report.allocated_at));
    if (report.unreachable_at) out_.members("unreachable_at", line_or_null(*report.unreachable_at));
    if (const auto& death = report.death) {
      out_.key("freed_at");
      out_.record("line", line_or_null(death->line), "kind", text(death->kind), "cause",
                  text(death->cause), "collection", death->number);
    }
  }

 private:
  void add_record(std::string_view key, auto&& add_members) {
    out_.key(key);
    out_.begin_record();
    add_members();
    out_.end_record();
  }

  void add_list(std::string_view key, const auto& items, auto&& add_members) {
    out_.key(key);
    out_.list(items, [&](const auto& item) {
      out_.begin_record();
      add_members(item);
      out_.end_record();
    });
  }

  void add_path(std::string_view key, const Path& path) {
    add_list(key, path.steps, [&](const Path::Step& step) {
      if (step.object != Ref::null) add(step.object);
      if (!step.via.empty()) out_.members("via", step.via);
      if (step.times > 1) out_.members("times", step.times);
    });
  }

  std::optional<std::string> label(Ref object) const {
    return graph_.label(object) != Name::none ? std::optional(wording_.label(graph_.label(object)))
                                              : std::nullopt;
  }

  void add(const Amount& amount) { out_.members("objects", amount.objects, "bytes", amount.bytes); }

  void add(Ref object) {
    out_.members("object", ObjectId{graph_.id(object)}, "label", label(object), "description",
                 wording_.describe(object));
    if (const Origin::Node* node = graph_.origin.node(graph_.id(object)))
      out_.members("source_id", node->source_id);
  }

  void add(const Retention& retention) {
    out_.members("reason", text(retention.reason));
    if (retention.reason != Reason::reachable) out_.members("freed_by", freed_by(retention.reason));
    if (retention.path)
      add_path("path", wording_.path_from_start(*retention.path, retention.object));
  }

  void add(const SuspectReport& suspect) {
    constexpr std::array shapes{"collection", "linked", "large"};
    add(suspect.object);
    out_.members("shape", shapes.at(static_cast<std::size_t>(suspect.shape)), "held_by_roots",
                 graph_.kind(suspect.holder) == Origin::Kind::root);
    out_.key("pile");
    out_.record("label", label(suspect.example), "noun", wording_.noun(suspect.example), "count",
                suspect.count, "bytes", suspect.bytes, "percent",
                percent_of_heap(suspect, graph_.heap));
    add_path("path", wording_.path_from_start(suspect.path, suspect.object));
    if (suspect.shape != Suspect::Shape::large) {
      add_list("contents", suspect.contents, [&](const SuspectReport::Part& part) {
        add(part.amount);
        out_.members("noun", wording_.noun(part.example));
      });
      if (suspect.shape == Suspect::Shape::linked) add_path("link", wording_.path(suspect.link));
      add_path("sample", wording_.path(suspect.sample));
    }
    add(suspect.fix);
  }

  void add(const Fix& fix) {
    add_list("clear", fix.details, [&](const Fix::Detail& detail) {
      out_.members("description", wording_.reference(detail));
      if (graph_.is_imported()) return add_record("holder", [&] { add(detail.edge.from); });
      out_.members(
          "slot", [&] { write(out_, graph_.slot(detail.edge), graph_.heap.names); }, "line",
          line_or_null(detail.line));
    });
    out_.members("after_return", fix.after_return && !fix.references.empty(), "references_to_clear",
                 fix.references.size());
    add_record("frees", [&] {
      add(fix.freed);
      out_.members("collections", fix.collections);
    });
  }

  Writer& out_;
  const Wording& wording_;
  const Graph& graph_ = wording_.graph();
};

/// An id, a lab's name, or "@" and V8's own id.
Id find_subject(const Machine& machine, std::string_view word) {
  if (const Id id = machine.aliases.resolve(word)) return id;
  if (!word.starts_with('@')) return 0;
  const Table<Origin::Node>& nodes = machine.origin.nodes;
  const Id wanted = parse_id("o" + std::string(word.substr(1)));
  const Origin::Node* found = std::ranges::find(nodes, wanted, &Origin::Node::source_id);
  return found == nodes.end() ? 0 : found - nodes.begin() + 1;
}

}  // namespace

Error explain(Invocation& call, const Arguments& /*in*/) {
  Machine& machine = call.machine;
  const std::string_view subject = call.options.text("object");
  Budget budget(machine.meter);
  if (budget.stop(machine.origin.nodes.size() / 16)) return budget.error();
  const Id id = find_subject(machine, subject);
  if (!subject.empty() && machine.heap.find(id).error == Error::unknown_object)
    return call.blame("object", Error::unknown_object);

  const auto write_report = [&](Analysis& analysis, const auto& report, bool has_fix) {
    const Wording wording(analysis.graph, has_fix ? analysis.routes(budget) : nullptr,
                          machine.aliases);
    if (failed(budget.error())) return;
    call.out.begin_record();
    FactWriter(call.out, wording).add(report);
    call.out.members("text", report_text(report, wording));
    call.out.end_record();
    budget.fail(call.out.pay());
  };
  const History& history = machine.recorders.history;
  return machine.survey(budget, [&](Analysis& analysis) {
    if (subject.empty()) {
      write_report(analysis,
                   report_on_heap(analysis, history, call.options.whole("suspects"), budget), true);
    } else {
      const ObjectReport report = report_on_object(analysis, history, id, budget);
      write_report(analysis, report, report.is_reachable());
    }
  });
}

}  // namespace hl::handlers
