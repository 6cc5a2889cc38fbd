#include "classroom/grade_report.hpp"
#include "classroom/quiz.hpp"
#include "protocol/dispatch.hpp"
#include "protocol/handlers.hpp"
#include "protocol/json_value.hpp"
#include "protocol/option_table.hpp"

namespace hl {

classroom::Engine classroom_engine(Machine& caller) {
  static const Dispatcher for_sandboxes(nullptr);
  return {for_sandboxes, std::make_shared<Budget>(caller.meter), caller.runtime.settings};
}

namespace handlers {
namespace {

std::string read_seed(const Options& options) {
  const std::optional<std::uint64_t> number = options.number("seed");
  return number ? std::to_string(*number) : std::string(options.text("seed"));
}

template <class T>
std::string to_json_text(const T& value) {
  Meter unmetered;
  AnswerQuota unlimited(unmetered);
  JsonWriter out(unlimited);
  out.put(value);
  return out.finish();
}

void write_batch(Writer& out, std::span<const classroom::Trial> batch) {
  std::string input;
  std::size_t right_bytes = 0;
  for (const classroom::Trial& trial : batch) {
    input += to_json_text(trial.operations) + "\n";
    right_bytes += to_json_text(trial.expected).size();
  }
  // A wrong answer can be far longer than the right one: it may list all of a long chain.
  out.record("input", input, "lines", batch.size(), "most_output", 4 * right_bytes + 4'000'000);
}

void write_verdict(Writer& out, const classroom::Grader& grader,
                   const classroom::GradeReport& report) {
  const auto& finding = grader.finding;
  out.begin_record();
  out.members("verdict", finding ? text(finding->fault.kind) : "pass", "part", grader.part,
              "programs", grader.programs_passed);
  out.key("counterexample");
  if (const auto& example = report.counterexample; example && finding && finding->trial) {
    const bool is_wrong = finding->fault.kind == classroom::Fault::Kind::wrong;
    out.record("operations", finding->trial->operations, "expected", finding->trial->expected,
               "actual", is_wrong ? Value(finding->fault.actual) : Value(), "lab", example->lab,
               "rule", example->rule, "why", example->why);
  } else {
    out.null();
  }
  if (const auto& cost = grader.minor_cost; cost && !finding) {
    out.key("minor_cost");
    out.record("grows", report.minor_cost_grows, "small_ms", cost->milliseconds[0], "large_ms",
               cost->milliseconds[1]);
  }
  out.members("text", report.text);
  out.end_record();
}

}  // namespace

Error quiz(Invocation& call, const Arguments& /*in*/) {
  if (call.classroom == nullptr) return Error::too_large;
  if (call.options.given("topic") == nullptr) {
    call.out.record("topics",
                    std::vector(declared::topic_names.begin(), declared::topic_names.end()));
    return call.out.pay();
  }
  const classroom::Topic& topic = classroom::topics.at(call.options.choice("topic"));
  const auto level = static_cast<unsigned>(call.options.whole("level"));
  const std::string seed = read_seed(call.options);
  const classroom::Engine engine = classroom_engine(call.machine);
  const classroom::Quiz made = make_quiz(topic, level, seed, engine);
  if (engine.has_stopped()) return engine.budget->error();
  call.out.record("topic", topic.name, "level", level, "seed", seed, "sheet", made.sheet, "key",
                  made.key, "operations", made.operations, "questions", made.questions);
  return call.out.pay();
}

Error grade(Invocation& call, const Arguments& /*in*/) {
  const Options& options = call.options;
  const bool goes_on = options.given("output") != nullptr;
  for (const Option& option : declared::grade_options) {
    const bool is_for_starting = option.name == "part" || option.name == "seed";
    if (is_for_starting == goes_on && options.given(option.name) != nullptr)
      return call.blame(option.name);
  }
  if (goes_on && (call.classroom == nullptr || !call.classroom->grader))
    return call.blame("output");
  if (call.classroom == nullptr) return Error::too_large;

  // It is put back only on success, so an error cannot leave a half-updated grader behind.
  std::unique_ptr<classroom::Grader> grader = std::move(call.classroom->grader);
  if (!goes_on) {
    grader = std::make_unique<classroom::Grader>(options.whole("part"), read_seed(options),
                                                 classroom_engine(call.machine));
  } else if (!grader->engine.budget->stop(options.text("output").size() / bytes_per_unit_of_work)) {
    grader->take({options.text("output"), options.text("errors"),
                  static_cast<classroom::Run::Ending>(options.choice("ending")),
                  options.text("exit"), options.whole("milliseconds"), read_json});
  }
  const bool is_over = grader->batch().empty();
  const classroom::GradeReport verdict =
      is_over && !grader->engine.has_stopped() ? report(*grader) : classroom::GradeReport();
  if (grader->engine.has_stopped()) return grader->engine.budget->error();
  is_over ? write_verdict(call.out, *grader, verdict) : write_batch(call.out, grader->batch());
  const Error error = call.out.pay();
  if (!is_over && !failed(error)) call.classroom->grader = std::move(grader);
  return error;
}

}  // namespace handlers
}  // namespace hl
