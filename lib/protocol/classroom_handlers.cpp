#include <boost/json/serialize.hpp>

#include "classroom/grade_report.hpp"
#include "classroom/quiz.hpp"
#include "formats/options.hpp"
#include "protocol/handlers.hpp"
#include "protocol/sandbox.hpp"

namespace hl::handlers {

namespace json = boost::json;

namespace {

/// The result, unless the engine stopped while making it.
Error answer(Context& context, const classroom::Engine& engine, const json::value& result) {
  return engine.has_stopped() ? engine.pace->error() : context.answer(result);
}

std::string read_seed(Options& options) {
  const json::value* seed = options.value("seed");
  if (seed != nullptr && seed->is_string()) return std::string(seed->get_string());
  options.require(seed == nullptr || integer_in(*seed, 0));
  return seed != nullptr ? json::serialize(*seed) : "0";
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
  if (context.is_sandbox) return Error::too_large;

  if (!name.empty()) {
    const classroom::Engine engine = classroom_engine(context.runtime);
    return answer(context, engine, make_quiz(*topic, level, seed, engine));
  }
  json::array names;
  for (const classroom::Topic& each : classroom::topics) names.emplace_back(each.name);
  return context.answer(json::object{{"topics", names}});
}

Error grade(Context& context, const Arguments& in) {
  Options options(in[0].options);
  const std::optional<std::string_view> output = options.any_text("output");
  classroom::Run run{};
  unsigned part = 0;
  std::string seed;
  if (output) {
    run = {*output, options.any_text("errors").value_or(""),
           static_cast<classroom::Run::Ending>(
               options.choice("ending", {"exited", "timed out", "flooded"})),
           options.any_text("exit").value_or("no more output"),
           options.number("milliseconds", 0).value_or(0)};
  } else {
    part = options.number("part", 1, 4).value_or(4);
    seed = read_seed(options);
  }
  if (!options.all_valid() || (output && !context.grader)) return Error::invalid_setting;
  if (context.is_sandbox) return Error::too_large;

  // It is put back only at the end, so that an error ends the grading rather than spoils it.
  std::shared_ptr<classroom::Grader> grader = std::move(context.grader);
  if (output) {
    if (grader->engine.pace->stop(run.output.size() / bytes_per_unit_of_work)) {
      return grader->engine.pace->error();
    }
    grader->take(run);
  } else {
    grader = std::make_shared<classroom::Grader>(part, seed, classroom_engine(context.runtime));
  }
  if (grader->engine.has_stopped()) return grader->engine.pace->error();
  if (grader->batch().empty()) return answer(context, grader->engine, report(*grader));
  const Error error = context.answer(describe_batch(grader->batch()));
  if (!failed(error)) context.grader = std::move(grader);
  return error;
}

}  // namespace hl::handlers
