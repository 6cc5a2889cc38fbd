#include <boost/algorithm/string/join.hpp>
#include <map>

#include "classroom/gradebook.hpp"
#include "protocol/handlers.hpp"
#include "protocol/option_table.hpp"
#include "protocol/results.hpp"

namespace hl::handlers {

namespace {

/// The submissions that are marked against one sheet.
struct Batch {
  std::string_view sheet;
  bool marking_itself;
  std::vector<classroom::Submission> submissions{};
  std::vector<std::size_t> rows{};  // where each goes in the answer
};

std::optional<std::string_view> text_if_given(const Options& options, std::string_view name) {
  return options.given(name) != nullptr ? std::optional(options.text(name)) : std::nullopt;
}

/// Nothing if a submission has both a lab and a problem, or neither.
std::optional<std::vector<Batch>> sort_by_sheet(std::span<const Value> submissions,
                                                std::optional<std::string_view> shared_sheet) {
  std::vector<Batch> batches;
  std::map<std::pair<std::string_view, bool>, std::size_t> batch_of;
  for (std::size_t row = 0; row < submissions.size(); ++row) {
    const Options given(&submissions[row], declared::submission_keys);
    const classroom::Submission submission{given.text("name"), text_if_given(given, "lab"),
                                           given.text("problem"), given.flag("too_large")};
    if (submission.text.has_value() == (given.given("problem") != nullptr)) return std::nullopt;
    const std::optional<std::string_view> own_sheet = text_if_given(given, "handout");

    const std::optional<std::string_view> sheet = own_sheet ? own_sheet : shared_sheet;
    const std::pair key(sheet.value_or(submission.text.value_or("")), !sheet);
    const auto [entry, is_new] = batch_of.try_emplace(key, batches.size());
    if (is_new) batches.push_back({key.first, key.second});
    batches[entry->second].submissions.push_back(submission);
    batches[entry->second].rows.push_back(row);
  }
  return batches;
}

/// Marks can be far longer than what was handed in, so their text is paid for as it is made.
Error mark_all(Invocation& call, std::span<const Batch> batches,
               std::span<classroom::Marks> everyone) {
  const classroom::Engine engine = classroom_engine(call.machine);
  std::uint64_t bytes_to_write = 0;
  const auto count_text = [&](std::uint64_t bytes) {
    engine.budget->fail(call.out.pay(bytes_to_write += bytes));
  };
  for (const Batch& batch : batches) {
    std::vector<classroom::Marks> marks =
        classroom::Handout(std::string(batch.sheet), batch.marking_itself, engine, count_text)
            .mark(batch.submissions);
    if (engine.has_stopped()) return engine.budget->error();
    for (std::size_t at = 0; at < marks.size(); ++at) {
      everyone[batch.rows[at]] = std::move(marks[at]);
    }
  }
  return Error::none;
}

void write_gradescope(Writer& out, const classroom::Marks& marks) {
  const auto write_test = [&](const classroom::Marks::Question& question) {
    const bool right = question.verdict == "right";
    out.begin_record();
    out.members("name", "Line " + std::to_string(question.line) + ": " + question.source,
                "name_format", "text");
    out.members("score", right ? 1 : 0, "max_score", 1, "status", right ? "passed" : "failed");
    out.members(
        "output",
        question.why.empty() ? std::string(question.verdict) : boost::join(question.why, "\n"),
        "output_format", "text");
    // The reasons give the answers away, and a student can submit again.
    out.members("visibility", "after_published");
    out.end_record();
  };
  out.record("score", marks.score(), "output",
             marks.status == "marked" ? "Your sheet was read and marked." : summary(marks),
             "output_format", "text", "tests", [&] { out.list(marks.questions, write_test); });
}

Error write_marks(Writer& out, std::span<const classroom::Marks> everyone, bool for_gradescope) {
  std::uint64_t columns = 0;
  out.begin_record();
  out.key("submissions");
  out.list(everyone, [&](const classroom::Marks& marks) {
    columns = std::max<std::uint64_t>(columns, marks.questions.size());
    out.begin_record();
    out.members("name", marks.name, "status", marks.status, "message", marks.message, "score",
                marks.score(), "out_of", marks.out_of);
    out.key("questions");
    out.list(marks.questions, [&](const classroom::Marks::Question& question) {
      out.record("line", question.line, "source", question.source, "verdict", question.verdict,
                 "why", question.why);
    });
    if (for_gradescope) out.members("gradescope", [&] { write_gradescope(out, marks); });
    out.end_record();
  });
  out.members("passed", std::ranges::all_of(everyone, &classroom::Marks::is_full));
  // Every row of the table has every column, however few questions were marked in it.
  if (const Error error = out.pay(columns * everyone.size()); failed(error)) return error;
  out.members("csv", to_csv(everyone), "text", to_text(everyone));
  out.end_record();
  return out.pay();
}

}  // namespace

Error check(Invocation& call, const Arguments& /*in*/) {
  const Value* submissions = call.options.given("submissions");
  const auto batches =
      submissions != nullptr
          ? sort_by_sheet(submissions->items(), text_if_given(call.options, "handout"))
          : std::nullopt;
  if (!batches) return call.blame("submissions");
  if (call.classroom == nullptr) return Error::too_large;

  // They are put back only on success, so an error cannot leave a class half marked.
  std::vector<classroom::Marks> everyone = std::exchange(call.classroom->earlier_marks, {});
  const std::size_t count = submissions->items().size();
  everyone.resize(everyone.size() + count);
  const Error error = mark_all(call, *batches, std::span(everyone).last(count));
  if (failed(error)) return error;
  if (!call.options.flag("more"))
    return write_marks(call.out, everyone, call.options.flag("gradescope"));
  call.classroom->earlier_marks = std::move(everyone);
  return done(call);
}

}  // namespace hl::handlers
