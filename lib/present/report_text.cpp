#include "present/report_text.hpp"

#include <cmath>

#include "lab/spelling.hpp"
#include "support/prose.hpp"

namespace hl {
namespace {

std::string amount_text(const Amount& amount) {
  return counted(amount.objects, "object") + ", " + in_bytes(amount.bytes);
}

std::string state(Reason reason) {
  if (reason == Reason::finalizer) return "garbage that waits for a finalizer";
  if (reason == Reason::old) return "old garbage";
  if (reason == Reason::held_by_old) return "young garbage that a dead old object holds";
  return std::string(text(reason));
}

class ReportWriter {
 public:
  explicit ReportWriter(const Wording& wording) : wording_(wording) {}

  std::string text;

  void write(const HeapReport& report) {
    line("The heap has " + amount_text({graph_.heap.objects.count(), graph_.heap.used_bytes}) +
         ".");
    if (report.new_bytes)
      line(in_bytes(*report.new_bytes) +
           " of the program's data is new since the earlier snapshot.");
    if (report.suspects.empty() && report.more_suspects == 0) {
      line(report.new_bytes ? "No leak found: nothing has grown by much."
                            : "No leak found: nothing piles up.");
    }
    for (std::size_t at = 0; at < report.suspects.size(); ++at) write(at + 1, report.suspects[at]);
    if (report.more_suspects != 0)
      line("\n" + counted(report.more_suspects, "smaller suspect") + " not shown.");

    if (!report.garbage.empty())
      line("\nOnly the collector is keeping the rest, so there is nothing to fix:");
    for (const auto& [amount, example] : report.garbage) {
      line("- " + amount_text(amount) + " of " + state(example.reason) + ", such as " +
           subject(example.object) + ".");
      write(example);
    }
  }

  void write(const ObjectReport& report) {
    if (const auto& now = report.retention) {
      line(subject(now->object) + ", of " + in_bytes(graph_.size(now->object)) + ", is " +
           state(now->reason) + ".");
    } else {
      line(show_id(report.id, wording_.aliases()) + " has been freed.");
    }
    if (report.allocated_at != 0)
      item("Allocated", "on line " + std::to_string(report.allocated_at));
    if (const auto at = report.unreachable_at) {
      item("Unreachable", *at != 0 ? "since line " + std::to_string(*at)
                                   : "always: no root reached it after any line");
    }
    const Path path = report.retention ? write(*report.retention) : Path();
    if (report.death) item("Freed by", describe(*report.death));
    if (!report.is_reachable()) return;
    item("Retains", amount_text(report.retained) + ", itself included");
    write(report.fix, path);
  }

 private:
  static constexpr std::size_t heading_width = 13;

  void line(const std::string& words) { text += words + "\n"; }

  void item(std::string heading, const std::string& words) {
    heading.resize(heading_width, ' ');
    line("  " + heading + words);
  }

  void item(std::string heading, const Path& path) {
    std::string words;
    for (const auto& [via, object, times] : path.steps) {
      const std::string what = object != Ref::null ? wording_.describe(object) : "";
      words += (words.empty() ? "" : " -> ") + via;
      if (times > 1) words += ", " + grouped(times) + " times";
      words += via.empty() || what.empty() ? what : ": " + what;
    }
    item(std::move(heading), words);
  }

  bool is_imported(Ref object) const { return graph_.origin.node(graph_.id(object)) != nullptr; }

  std::string subject(Ref object) const {
    return wording_.describe(object) +
           (is_imported(object) ? " " + id_text(graph_.id(object)) : "");
  }

  Path write(const Retention& retention) {
    Path path;
    if (retention.path)
      item("Held by", path = wording_.path_from_start(*retention.path, retention.object));
    if (retention.reason != Reason::reachable)
      item("Freed by", std::string(freed_by(retention.reason)));
    return path;
  }

  std::string headline(const Suspect& suspect) const {
    const std::string pile = counted(suspect.count, wording_.noun(suspect.example));
    const std::string place = subject(suspect.object);
    if (suspect.shape == Suspect::Shape::large) return place + " is very large";
    if (suspect.shape == Suspect::Shape::linked)
      return pile + " are linked together, from " + place;
    if (graph_.kind(suspect.holder) == Origin::Kind::root)
      return pile + " pile up on the roots, such as " + place;
    return pile + " pile up in " + place;
  }

  /// The usual cure, for the leaks that Node programs usually have.
  std::string advice(const SuspectReport& suspect) const {
    const auto is_a = [&](Ref object, std::string_view label) {
      return wording_.label(graph_.label(object)) == label;
    };
    const auto on_path = [&](auto test) { return std::ranges::any_of(suspect.path, test); };
    if (is_a(suspect.example, "Timeout") ||
        on_path([&](Edge edge) { return is_a(graph_.target(edge), "Timeout"); })) {
      return "A timer keeps its callback, and all that it captured, until clearInterval or "
             "clearTimeout.";
    }
    if (on_path([&](Edge edge) { return graph_.name(edge) == "_events"; })) {
      return "A listener is kept until it is removed. Use off(), or once().";
    }
    if (is_a(suspect.example, "Promise") || is_a(suspect.object, "Promise")) {
      return "A promise that never settles keeps every reaction added to it.";
    }
    if (suspect.shape != Suspect::Shape::collection) return "";
    return "To keep the collection itself, remove entries when done with them, or cap their "
           "number.";
  }

  void write(std::size_t number, const SuspectReport& suspect) {
    line("\nSuspect " + std::to_string(number) + ": " + headline(suspect) + ".");
    item("Size", in_bytes(suspect.bytes) + ", " + grouped(percent_of_heap(suspect, graph_.heap)) +
                     "% of the heap");
    const Path path = wording_.path_from_start(suspect.path, suspect.object);
    item("Held by", path);
    if (suspect.shape == Suspect::Shape::linked) item("Linked by", wording_.path(suspect.link));
    if (const Path sample = wording_.path(suspect.sample); !sample.steps.empty())
      item("One holds", sample);
    std::vector<std::string> kinds;
    kinds.reserve(suspect.contents.size());
    for (const auto& [example, amount] : suspect.contents) {
      kinds.push_back(counted(amount.objects, wording_.noun(example)) + " (" +
                      in_bytes(amount.bytes) + ")");
    }
    if (kinds.size() > 1) item("Made of", listed(kinds));
    write(suspect.fix, path);
    const std::string cure = is_imported(suspect.object) ? advice(suspect) : "";
    if (!cure.empty()) item("Advice", cure);
  }

  void write(const Fix& fix, const Path& path) {
    const std::size_t total = fix.references.size();
    if (total == 0) {
      return item("Clear",
                  path.starts_on_stack
                      ? "a local variable of a running function; snapshots do not name those"
                      : "the runtime holds it, so no change to a few of your references would do");
    }
    if (total > 1) {
      item("Clear", (total == 2 ? "both" : "all " + grouped(total)) +
                        " of these, since each holds it without the rest:");
    }
    for (const Fix::Detail& detail : fix.details) {
      item(total == 1 ? "Clear" : "",
           (total == 1 ? "" : "- ") + wording_.reference(detail) +
               (detail.line != 0 ? ", stored on line " + std::to_string(detail.line) : ""));
    }
    if (total > fix.details.size())
      item("", "- and " + grouped(total - fix.details.size()) + " more");
    write_gain(fix);
  }

  void write_gain(const Remedy& remedy) {
    if (remedy.freed.objects == 0 && remedy.collections > 1)
      return item("That frees", "nothing: a finalizer revives it");
    const char* when = remedy.after_return ? ", once running code lets go too" : "";
    item("That frees",
         amount_text(remedy.freed) + when + " (checked on a copy of the heap" +
             (remedy.collections > 1
                  ? ", in " + counted(remedy.collections, "major") + " as finalizers run)"
                  : ")"));
  }

  const Wording& wording_;
  const Graph& graph_ = wording_.graph();
};

}  // namespace

std::uint64_t percent_of_heap(const Suspect& suspect, const Heap& heap) {
  return std::llround(100.0 * static_cast<double>(suspect.bytes) /
                      static_cast<double>(heap.used_bytes));
}

std::string report_text(const HeapReport& report, const Wording& wording) {
  ReportWriter writer(wording);
  writer.write(report);
  return std::move(writer.text);
}

std::string report_text(const ObjectReport& report, const Wording& wording) {
  ReportWriter writer(wording);
  writer.write(report);
  return std::move(writer.text);
}

}  // namespace hl
