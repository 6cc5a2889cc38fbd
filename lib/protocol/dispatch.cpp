#include "protocol/dispatch.hpp"

#include "formats/ids.hpp"
#include "heap/guarded.hpp"
#include "protocol/operation_names.hpp"

namespace hl {

namespace {

/// Keeps progress reports coming during a request of many small operations.
constexpr std::uint64_t effort_per_operation = 16;

class ArgumentChecker {
 public:
  ArgumentChecker(const Heap& heap, const Program& program) : heap_(heap), program_(program) {}

  Error check(const Parameter& parameter, Word word, Argument& argument) const {
    if (word.kind() == Word::Kind::null && takes_null(parameter.kind)) return Error::none;
    switch (parameter.kind) {
      case Expects::size:
        return number(word, parameter.most, Error::invalid_size, argument);
      case Expects::count:
        return number(word, parameter.most, Error::invalid_count, argument);
      case Expects::limit:
        return number(word, parameter.most, Error::invalid_limit, argument);
      case Expects::object:
      case Expects::reference:
        return object(word, argument);
      case Expects::field:
        return text(word, Error::invalid_field, argument);
      case Expects::name:
      case Expects::label:
        return text(word, Error::invalid_name, argument);
      case Expects::choice:
        return text(word, Error::invalid_setting, argument);
      case Expects::finalizer:
        return finalizer(word, argument);
      case Expects::flag:
        return flag(word, argument);
      case Expects::options:
        return options(word, argument);
    }
    return Error::invalid_arguments;
  }

 private:
  static Error number(Word word, std::uint64_t most, Error invalid, Argument& argument) {
    if (word.kind() == Word::Kind::huge) return Error::too_large;
    if (word.kind() != Word::Kind::integer || word.payload() == 0) return invalid;
    argument.number = word.payload();
    return argument.number > most ? Error::too_large : Error::none;
  }

  Error object(Word word, Argument& argument) const {
    Id id = 0;
    if (word.is_text()) id = parse_id(program_.text(word));
    if (word.kind() == Word::Kind::id) id = word.payload();
    const Result<Slot> found = heap_.find(id);
    argument.object = found.value;
    return found.error;
  }

  Error text(Word word, Error invalid, Argument& argument) const {
    if (word.is_text()) argument.text = program_.text(word);
    return argument.text.empty() ? invalid : Error::none;
  }

  Error finalizer(Word word, Argument& argument) const {
    if (word.is_text()) argument.text = program_.text(word);
    const bool revives = argument.text.starts_with(revive_prefix) && argument.text != revive_prefix;
    return revives || argument.text == "log" ? Error::none : Error::invalid_finalizer;
  }

  static Error flag(Word word, Argument& argument) {
    argument.number = word.payload();
    return word.kind() == Word::Kind::boolean ? Error::none : Error::invalid_setting;
  }

  Error options(Word word, Argument& argument) const {
    if (word.kind() == Word::Kind::other) argument.options = program_.other(word).if_object();
    return argument.options == nullptr ? Error::invalid_setting : Error::none;
  }

  const Heap& heap_;
  const Program& program_;
};

/// Compiled once for each row of the table, so that an operation runs only its own checks.
template <std::size_t row>
[[gnu::flatten]] Error check_and_run_row(Context& context, const Program& program,
                                         std::span<const Word> words) {
  constexpr const Operation& operation = declared::operations[row];
  constexpr std::span<const Parameter> parameters = operation.parameters;
  if (program.text(words.front()) != operation.name) return Error::unknown_operation;

  const std::span<const Word> given = words.subspan(1);
  const bool too_few = given.size() < parameters.size() && !parameters[given.size()].optional;
  if (too_few || given.size() > parameters.size()) return Error::invalid_arguments;
  if (operation.has(Operation::needs_frame) && context.heap.roots.depth() == 0) {
    return Error::no_frame;
  }

  const ArgumentChecker checker(context.heap, program);
  Arguments arguments;
  Error error = Error::none;
  [[maybe_unused]] const auto passes = [&](std::size_t at) {
    arguments[at] = {};
    if (at < given.size()) error = checker.check(parameters[at], given[at], arguments[at]);
    return !failed(error);
  };
  const bool all_pass = [&]<std::size_t... at>(std::index_sequence<at...>) {
    return (passes(at) && ...);
  }(std::make_index_sequence<parameters.size()>());
  if (!all_pass) return error;
  if (operation.has(Operation::collects) && context.runtime.meter.work_left == 0) {
    return Error::too_large;
  }
  if (!operation.has(Operation::only_reads)) context.forget_analysis();
  context.begin_result();
  return operation.run(context, arguments);
}

using Runner = Error(Context&, const Program&, std::span<const Word>);

constexpr auto rows = []<std::size_t... row>(std::index_sequence<row...>) {
  return std::array{&check_and_run_row<row>...};
}(std::make_index_sequence<declared::operations.size()>());

Error refuse_shape(Context& /*context*/, const Program& /*program*/,
                   std::span<const Word> /*words*/) {
  return Error::invalid_arguments;
}

Runner* runner_for(const Program& program, Call call) {
  return call.has_name() ? rows[declared::likely_row(program.text(call.words.front()))]
                         : refuse_shape;
}

[[gnu::noinline]] void replace_with_error(Context& context, std::size_t start, Error error) {
  context.abandon_answer(start, error);
  context.out.text(text(error));
}

void run(Context& context, const Program& program, Call call, Runner* runner) noexcept {
  Meter& meter = context.runtime.meter;
  const std::size_t start = context.out.size();
  const Error error = guarded([&] {
    if (failed(meter.tick(effort_per_operation)) || meter.cancelled) return Error::interrupted;
    if (failed(context.check_response(1))) return Error::too_large;
    return runner(context, program, call.words);
  });
  if (failed(error)) replace_with_error(context, start, error);
}

}  // namespace

void dispatch(Context& context, const Program& program, Call call) noexcept {
  run(context, program, call, runner_for(program, call));
}

[[gnu::flatten]] void dispatch_all(Context& context, Program& program, Progress& progress) {
  if (program.size() == 0) return;
  context.out.set_aside(program.size() * JsonWriter::longest_scalar);
  // Looking one operation ahead lets the processor see early which way each jump goes.
  Runner* upcoming = runner_for(program, *program.begin());
  for (auto next = program.begin(), end = program.end(); next != end;) {
    const Call call = *next;
    Runner* runner = upcoming;
    if (++next != end) upcoming = runner_for(program, *next);
    progress.start_call();
    context.out.release(JsonWriter::longest_scalar);
    run(context, program, call, runner);
  }
}

}  // namespace hl
