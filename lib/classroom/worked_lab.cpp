#include "classroom/worked_lab.hpp"

#include "lab/prediction.hpp"
#include "present/narration.hpp"

namespace hl::classroom {

constexpr std::size_t most_lines_narrated = 500;
constexpr std::size_t like_steps_narrated = 20;

ReadLab::ReadLab(std::string_view text, const Engine& engine) {
  constexpr std::size_t bytes_read_per_unit = 8;
  if (engine.budget->stop(text.size() / bytes_read_per_unit)) {
    refused = Refusal{"there is no work left to read it"};
    return;
  }
  refused = read_lab(text, engine.vocabulary, Aliases(), [] {}, program, lines);
  if (refused) return;
  for (const Call call : program) operations.push_back(program.to_value(call));
}

WorkedLab::WorkedLab(std::string source, const Engine& engine)
    : text(std::move(source)),
      read(text, engine),
      sandbox(engine),
      engine_(engine),
      narrated_(read.lines.size() <= most_lines_narrated),
      runner_(sandbox.machine, engine.vocabulary, read.program, read.lines,
              {.steps = narrated_ ? like_steps_narrated : 0}) {}

bool WorkedLab::stop_at(std::size_t line) {
  const std::span<const Value> words = read.operations[line].items();
  if (words.size() != 1 || (words[0] != "collect" && words[0] != "minor"))
    return run_before(line + 1);
  if (!run_before(line)) return false;

  operation = {words[0]};
  const auto preview = [&](Writer& out) {
    const Result<IdList> garbage =
        sandbox.machine.preview(words[0] == "minor" ? Collection::minor : Collection::major);
    if (!failed(garbage)) out.ids(garbage.value);
    const Error error = failed(garbage) ? garbage.error : out.pay();
    if (failed(error)) out.fail(0, error);
    return error;
  };
  Sandbox::Allowance unspent = allowance_;
  take_result(preview, unspent);
  return is_usable();
}

bool WorkedLab::run_before(std::size_t end) {
  for (; steps_.size() < end && is_usable(); ++next_call_)
    run_line(*next_call_, read.lines[steps_.size()]);
  return is_usable();
}

void WorkedLab::take_result(const std::function<Error(Writer&)>& run,
                            Sandbox::Allowance& allowance) {
  const std::uint64_t before = allowance.response_bytes;
  result = sandbox.result_of(run, allowance, *engine_.budget);
  result_bytes = before - allowance.response_bytes;
}

void WorkedLab::run_line(Call call, const LabLine& line) {
  runner_.resolve_names(call);
  operation.clear();
  for (const Word word : call.words) operation.push_back(read.program.to_value(word));
  take_result([&](Writer& out) { return runner_.run(call, line, out).error; }, allowance_);

  // A quota's error is no answer to mark anyone against, unless the lab itself predicts it.
  if (result.is<Error>() && result == Error::too_large) {
    const auto verdict =
        line.prediction ? judge(line.prediction->phrase, result, Gives::text, names) : std::nullopt;
    too_large = !verdict || !verdict->correct;
  }
  narrate_line();
  if (runner_.was_starved()) engine_.budget->fail(Error::host_out_of_memory);
}

/// Each sentence is made now, since a name may later stand for another object.
void WorkedLab::narrate_line() {
  std::vector<Step>& told = steps_.emplace_back();
  for (const Event& event : runner_.steps()) {
    const Event::Kind previous = told.empty() ? Event::Kind::alloc : told.back().kind;
    told.push_back({event, sentence(event, previous, sandbox.machine.names, names)});
    cut_short_ |= event.kind == Event::Kind::folded || event.kind == Event::Kind::dropped;
    // The whole of a name is read to spell it, however little of it is shown.
    const std::size_t name_bytes =
        event.slot.name != Name::none ? sandbox.machine.names.text(event.slot.name).size() : 0;
    if (engine_.budget->stop(4 + name_bytes / bytes_per_unit_of_work)) return;
  }
}

}  // namespace hl::classroom
