#include <boost/json/serialize.hpp>

#include "classroom/grade_report.hpp"
#include "classroom/gradebook.hpp"
#include "classroom/quiz.hpp"
#include "formats/options.hpp"
#include "protocol/handlers.hpp"
#include "protocol/sandbox.hpp"

namespace hl::handlers {

namespace json = boost::json;

namespace {

/// Sandboxes charge for their work afterwards. This asks whether more may be done.
Error may_go_on(Context& context) {
  if (context.is_sandbox) return Error::too_large;  // or a lab could nest them without end
  Meter& meter = context.runtime.meter;
  return meter.work_left == 0 ? Error::too_large : meter.tick(Meter::stretch / 16);
}

std::string read_seed(Options& options) {
  const json::value* seed = options.value("seed");
  if (seed != nullptr && seed->is_string()) return std::string(seed->get_string());
  options.require(seed == nullptr || integer_in(*seed, 0));
  return seed != nullptr ? json::serialize(*seed) : "0";
}

/// Unlike `Options::text`, this takes an empty text.
std::optional<std::string_view> read_text(Options& options, std::string_view key) {
  const json::value* found = options.value(key);
  options.require(found == nullptr || found->is_string());
  if (found == nullptr || !found->is_string()) return std::nullopt;
  return found->get_string();
}

json::object describe_batch(std::span<const classroom::Trial> batch) {
  std::string input;
  std::size_t right_bytes = 0;
  for (const classroom::Trial& trial : batch) {
    input += json::serialize(trial.operations) + "\n";
    right_bytes += json::serialize(trial.expected).size();
  }
  // A wrong answer can be far longer than the right one: it may list all of a long chain.
  return {{"input", input}, {"lines", batch.size()}, {"most_output", 4 * right_bytes + 4'000'000}};
}

}  // namespace

Error quiz(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::string_view name = options.text("topic");
  const std::string seed = read_seed(options);
  const auto level = static_cast<unsigned>(options.number("level", 1, 3).value_or(1));
  const auto topic = std::ranges::find(classroom::topics, name, &classroom::Topic::name);
  options.require(name.empty() || topic != classroom::topics.end());
  if (!options.all_valid()) return Error::invalid_setting;
  if (const Error error = may_go_on(context); failed(error)) return error;

  if (!name.empty())
    return context.answer(make_quiz(*topic, level, seed, classroom_engine(context.runtime.meter)));
  json::array names;
  for (const classroom::Topic& each : classroom::topics) names.emplace_back(each.name);
  return context.answer(json::object{{"topics", names}});
}

Error check(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::optional<std::string_view> shared_sheet = read_text(options, "handout");
  const json::value* submissions = options.value("submissions");
  const bool for_gradescope = options.flag("gradescope");
  if (!options.all_valid() || submissions == nullptr || !submissions->is_array())
    return Error::invalid_setting;

  const classroom::Engine engine = classroom_engine(context.runtime.meter);
  std::optional<classroom::Handout> shared;
  std::vector<classroom::Marks> everyone;
  for (const json::value& submission : submissions->get_array()) {
    Options given(submission.if_object());
    std::string name(read_text(given, "name").value_or("submission"));
    const std::optional<std::string_view> lab = read_text(given, "lab");
    const std::optional<std::string_view> problem = read_text(given, "problem");
    const std::optional<std::string_view> own_sheet = read_text(given, "handout");
    const bool too_large = given.flag("too_large");
    if (!given.all_valid() || lab.has_value() == problem.has_value()) return Error::invalid_setting;
    if (const Error error = may_go_on(context); failed(error)) return error;

    std::optional<classroom::Handout> own;
    if (own_sheet || !shared_sheet) {
      own.emplace(std::string(own_sheet.value_or(lab.value_or(""))), !own_sheet, engine);
    } else if (!shared) {
      shared.emplace(std::string(*shared_sheet), false, engine);
    }
    classroom::Handout& handout =
        own ? *own : *shared;  // NOLINT(bugprone-unchecked-optional-access)
    everyone.push_back(
        lab ? handout.mark(std::move(name), *lab)
            : handout.refuse(std::move(name), too_large, std::string(problem.value_or(""))));
  }

  JsonWriter& out = context.out;
  out.begin_object();
  out.key("submissions").array(everyone, [&](const classroom::Marks& marks) {
    json::object facts = to_json(marks);
    if (for_gradescope) facts["gradescope"] = to_gradescope(marks);
    out.value(std::move(facts));
  });
  out.key("passed").boolean(std::ranges::all_of(everyone, &classroom::Marks::is_full));
  out.key("csv").text(to_csv(everyone));
  out.key("text").text(to_text(everyone));
  out.end_object();
  return context.check_response();
}

Error grade(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::optional<std::string_view> output = read_text(options, "output");
  classroom::Run run{};
  unsigned part = 0;
  std::string seed;
  if (output) {
    run = {*output, read_text(options, "errors").value_or(""),
           static_cast<classroom::Run::Ending>(
               options.choice("ending", {"exited", "timed out", "flooded"})),
           read_text(options, "exit").value_or("no more output"),
           options.number("milliseconds", 0).value_or(0)};
  } else {
    part = options.number("part", 1, 4).value_or(4);
    seed = read_seed(options);
  }
  if (!options.all_valid() || (output && !context.grader)) return Error::invalid_setting;
  if (const Error error = may_go_on(context); failed(error)) return error;

  // It is put back only at the end, so that an error ends the grading rather than spoils it.
  std::shared_ptr<classroom::Grader> grader = std::move(context.grader);
  if (output) {
    grader->take(run);
  } else {
    grader =
        std::make_shared<classroom::Grader>(part, seed, classroom_engine(context.runtime.meter));
  }
  if (grader->batch().empty()) return context.answer(report(*grader));
  const Error error = context.answer(describe_batch(grader->batch()));
  if (!failed(error)) context.grader = std::move(grader);
  return error;
}

}  // namespace hl::handlers
