#include <map>

#include "classroom/gradebook.hpp"
#include "formats/options.hpp"
#include "protocol/handlers.hpp"
#include "protocol/sandbox.hpp"

namespace hl::handlers {

namespace json = boost::json;

namespace {

/// The submissions that are marked against one sheet.
struct Batch {
  std::string_view sheet;
  bool marking_itself;
  std::vector<classroom::Submission> submissions{};
  std::vector<std::size_t> rows{};  // where each goes in the answer
};

/// Nothing if a submission is malformed.
std::optional<std::vector<Batch>> sort_by_sheet(const json::array& submissions,
                                                std::optional<std::string_view> shared_sheet) {
  std::vector<Batch> batches;
  std::map<std::pair<std::string_view, bool>, std::size_t> batch_of;
  for (std::size_t row = 0; row < submissions.size(); ++row) {
    Options given(submissions[row].if_object());
    const std::optional<std::string_view> problem = given.any_text("problem");
    const classroom::Submission submission{given.any_text("name").value_or("submission"),
                                           given.any_text("lab"), problem.value_or(""),
                                           given.flag("too_large")};
    const std::optional<std::string_view> own_sheet = given.any_text("handout");
    if (!given.all_valid() || submission.text.has_value() == problem.has_value())
      return std::nullopt;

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
Error mark_all(Context& context, std::span<const Batch> batches,
               std::span<classroom::Marks> everyone) {
  const classroom::Engine engine = classroom_engine(context.runtime);
  std::uint64_t bytes_to_write = 0;
  const auto count_text = [&](std::uint64_t bytes) {
    engine.pace->fail(context.pay_for_answer(bytes_to_write += bytes));
  };
  for (const Batch& batch : batches) {
    std::vector<classroom::Marks> marks =
        classroom::Handout(std::string(batch.sheet), batch.marking_itself, engine, count_text)
            .mark(batch.submissions);
    if (engine.has_stopped()) return engine.pace->error();
    for (std::size_t at = 0; at < marks.size(); ++at) {
      everyone[batch.rows[at]] = std::move(marks[at]);
    }
  }
  return Error::none;
}

Error write_marks(Context& context, std::span<const classroom::Marks> everyone,
                  bool for_gradescope) {
  JsonWriter& out = context.out;
  out.begin_object();
  out.key("submissions").begin_array();
  std::uint64_t columns = 0;
  for (const classroom::Marks& marks : everyone) {
    columns = std::max<std::uint64_t>(columns, marks.questions.size());
    json::object facts = to_json(marks);
    if (for_gradescope) facts["gradescope"] = to_gradescope(marks);
    if (const Error error = context.answer(std::move(facts)); failed(error)) return error;
  }
  out.end_array();
  out.key("passed").boolean(std::ranges::all_of(everyone, &classroom::Marks::is_full));
  // Every row of the table has every column, however few questions were marked in it.
  if (const Error error = context.pay_for_answer(columns * everyone.size()); failed(error)) {
    return error;
  }
  out.key("csv").text(to_csv(everyone));
  out.key("text").text(to_text(everyone));
  out.end_object();
  return context.pay_for_answer();
}

}  // namespace

Error check(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::optional<std::string_view> shared_sheet = options.any_text("handout");
  const json::value* submissions = options.value("submissions");
  const bool for_gradescope = options.flag("gradescope");
  const bool more = options.flag("more");
  if (!options.all_valid() || submissions == nullptr || !submissions->is_array())
    return Error::invalid_setting;
  const auto batches = sort_by_sheet(submissions->get_array(), shared_sheet);
  if (!batches) return Error::invalid_setting;
  if (context.is_sandbox) return Error::too_large;

  // They are put back only at the end, so that an error ends the marking rather than spoils it.
  std::vector<classroom::Marks> everyone = std::exchange(context.earlier_marks, {});
  const std::size_t count = submissions->get_array().size();
  everyone.resize(everyone.size() + count);
  const Error error = mark_all(context, *batches, std::span(everyone).last(count));
  if (failed(error)) return error;
  if (!more) return write_marks(context, everyone, for_gradescope);
  context.earlier_marks = std::move(everyone);
  return context.done();
}

}  // namespace hl::handlers
