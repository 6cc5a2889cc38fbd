#include "session.hpp"

#include <algorithm>
#include <utility>

#include "failure.hpp"
#include "operation_table.hpp"
#include "transcript.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

bool is_repeatable(const Entry& entry) {
  if (!has_failed(entry)) return true;
  const json::value& error = entry.at("shown");
  return error != "error: interrupted" && error != "error: host out of memory" &&
         error != "error: internal error";
}

// Allocations and collections show in `gen_stats`, even on a line that failed. This finds the other
// changes: stores and settings, which answer true, frames, which answer the depth, and names.
bool changes_more_than_counts(const Entry& entry) {
  if (entry.contains("name")) return true;
  if (has_failed(entry)) return false;
  const json::value& result_kind = find_operation(operation_of(entry))->at("result");
  return result_kind == "true" || result_kind == "number";
}

bool is_json_lab(std::string_view text) {
  text = without_byte_order_mark(text);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos && (text[start] == '[' || text[start] == '/');
}

// An operation of a JSON lab, as a line of text. One with a bad argument did nothing, but as text
// it might be unreadable or even succeed, so it becomes a comment.
std::string as_text_line(const Entry& entry) {
  const std::string_view shown = entry.at("shown").as_string();
  const bool was_rejected = has_failed(entry) && (shown.starts_with("error: invalid") ||
                                                  shown.starts_with("error: unknown"));
  return (was_rejected ? "# " : "") + text_at(entry, "source") + '\n';
}

}  // namespace

void Session::run(const Passage& passage, const EntryVisitor& visit) {
  const json::value counts_before = heap().call({"gen_stats"});
  json::object options{{"first_line", passage.first_line}};
  if (narrating) options["steps"] = steps_before_summary;
  const std::string_view answer = heap_->run_lab(passage.lab, options);
  interrupted_ = heap_->interrupted();

  // The heap is now ahead of `kept_`, so it is put back only once the two agree again.
  std::unique_ptr<Heap> ahead = std::move(heap_);
  const bool is_json = is_json_lab(passage.lab.text);
  Kept kept{passage, is_json ? "" : with_line_feeds(passage.lab.text), {}, false};
  bool repeatable = true;
  for_each_entry(answer, [&](const Entry& entry) {
    repeatable = repeatable && is_repeatable(entry);
    kept.changed_something = kept.changed_something || changes_more_than_counts(entry);
    if (entry.contains("name")) kept.names.push_back(text_at(entry, "name"));
    if (is_json) kept.as_text += as_text_line(entry);
    visit(entry);
  });
  kept.changed_something = kept.changed_something || ahead->call({"gen_stats"}) != counts_before;

  if (!repeatable && kept.changed_something) return;
  if (repeatable) kept_.push_back(std::move(kept));
  heap_ = std::move(ahead);
}

json::array Session::run_line(const Passage& passage) {
  json::array entries;
  run(passage, [&](const Entry& entry) { entries.emplace_back(entry); });
  if (entries.size() != 1 || interrupted_) return entries;
  const Entry& entry = entries.front().as_object();
  if (!is_repeatable(entry) || !extend_recording_for(entry)) return entries;
  kept_.pop_back();
  heap_.reset();
  return run_line(passage);
}

// `explain` and `plot` draw on what was recorded since the first line, and the end of an object is
// recorded only if it was watched. Returns whether the session must be replayed to record more.
bool Session::extend_recording_for(const Entry& entry) {
  const std::string operation = operation_of(entry);
  if (operation != "explain" && operation != "plot") return false;
  json::object options = recording_.value_or(json::object());
  const json::object* report = entry.at("result").if_object();
  if (report != nullptr && report->contains("reason") && report->at("reason") == "freed" &&
      !report->contains("freed_at")) {
    options["watch"] = report->at("object");
  }
  return std::exchange(recording_, options) != options;
}

std::optional<Passage> Session::undo() {
  const auto last = std::ranges::find_if(kept_.rbegin(), kept_.rend(), &Kept::changed_something);
  if (last == kept_.rend()) return std::nullopt;
  Passage undone = std::move(last->passage);
  kept_.erase(last.base() - 1, kept_.end());
  heap_.reset();
  return undone;
}

Heap& Session::heap() {
  if (heap_) return *heap_;
  Heap fresh;
  if (recording_) fresh.call({"record", true, *recording_});
  for (const Kept& kept : kept_) {
    const std::string_view answer = fresh.run_lab(
        kept.passage.lab, {{"first_line", kept.passage.first_line}, {"answer", "text"}});
    if (fresh.interrupted()) throw Interruption();
    for_each_entry(answer, [](const Entry& entry) {
      if (is_repeatable(entry)) return;
      throw Failure("heaplab: cannot replay line " + std::to_string(line_of(entry)) + ": " +
                    describe_outcome(entry, false));
    });
  }
  heap_ = std::make_unique<Heap>(std::move(fresh));
  return *heap_;
}

std::string Session::lab_text() const {
  std::string text;
  for (const Kept& kept : kept_) {
    if (kept.passage.is_saved) text += kept.as_text;
  }
  return text;
}

std::set<std::string> Session::names() const {
  std::set<std::string> names;
  for (const Kept& kept : kept_) names.insert(kept.names.begin(), kept.names.end());
  return names;
}

}  // namespace heaplab_cli
