#include "protocol/dispatch.hpp"

#include "protocol/json_request.hpp"
#include "protocol/operation_table.hpp"
#include "support/guarded.hpp"
#include "support/literals.hpp"

namespace hl {
namespace {

/// Keeps progress reports coming during a request of many small operations.
constexpr std::uint64_t effort_per_operation = 16;

constexpr auto operation_names = [] {
  std::array<std::string_view, declared::operations.size()> all;
  std::ranges::transform(declared::operations, all.begin(), &Operation::name);
  return all;
}();

Error check_number(Word word, std::uint64_t most, Error invalid) {
  if (word.kind() == Word::Kind::huge) return Error::too_large;
  if (word.kind() != Word::Kind::integer || word.payload() == 0) return invalid;
  return word.payload() > most ? Error::too_large : Error::none;
}

Error valid_if(bool condition, Error invalid) { return condition ? Error::none : invalid; }

[[gnu::noinline]] bool is_scalar(const Program& program, Word word) {
  if (word.is_text()) return true;
  const Value value = program.to_value(word);
  const auto* numeral = value.get<Value::Numeral>();
  return numeral != nullptr ? !is_beyond_double(numeral->text)
                            : value.is<bool>() || value.is<std::uint64_t>();
}

/// `first` is the operation's first argument, which for `simulate` says what options it takes.
[[gnu::noinline]] Error check_options(Invocation& call, const Operation& operation, Word word,
                                      const Argument& first) {
  if (word.kind() != Word::Kind::other || !call.program.other(word).is<Value::Record>())
    return Error::invalid_setting;
  call.options = Options(&call.program.other(word), operation.options);
  const std::optional<std::string_view> fault = call.options.find_fault(first.text);
  return fault ? call.blame(*fault) : Error::none;
}

Error check_argument(Invocation& call, const Operation& operation, Arguments& arguments,
                     std::size_t at) {
  const Parameter& parameter = operation.parameters[at];
  auto& [word, object, text] = arguments[at];
  if (word.is_text()) text = call.program.text(word);
  if (word.kind() == Word::Kind::null && takes_null(parameter.kind)) return Error::none;

  switch (parameter.kind) {
    case Expects::size:
      return check_number(word, parameter.most, Error::invalid_size);
    case Expects::count:
      return check_number(word, parameter.most, Error::invalid_count);
    case Expects::limit:
      return check_number(word, parameter.most, Error::invalid_limit);
    case Expects::object:
    case Expects::reference: {
      const Result<Ref> found =
          call.machine.heap.find(word.kind() == Word::Kind::id ? word.payload() : parse_id(text));
      object = found.value;
      return found.error;
    }
    case Expects::value:
      return valid_if(is_scalar(call.program, word), Error::invalid_value);
    case Expects::field:
      return valid_if(!text.empty(), Error::invalid_field);
    case Expects::name:
    case Expects::label:
      return valid_if(!text.empty(), Error::invalid_name);
    case Expects::choice:
      return valid_if(std::ranges::count(parameter.choices, text) != 0, Error::invalid_setting);
    case Expects::finalizer: {
      constexpr std::string_view revive = FinalizerKind::revive_prefix;
      return valid_if(text == "log" || (text.starts_with(revive) && text != revive),
                      Error::invalid_finalizer);
    }
    case Expects::flag:
      return valid_if(word.kind() == Word::Kind::boolean, Error::invalid_setting);
    case Expects::options:
      break;
  }
  return check_options(call, operation, word, arguments[0]);
}

/// Compiled and flattened once for each row of the table, so that an operation runs only its own
/// checks. One loop for all rows makes a request half as slow again.
template <std::size_t row>
[[gnu::flatten, gnu::noinline]] Error check_and_run_row(Invocation& call,
                                                        std::span<const Word> given) {
  constexpr const Operation& operation = declared::operations[row];
  constexpr std::span<const Parameter> parameters = operation.parameters;
  const bool too_few = given.size() < parameters.size() && !parameters[given.size()].optional;
  if (too_few || given.size() > parameters.size()) return Error::invalid_arguments;
  if (operation.trait == Operation::needs_frame && call.machine.heap.roots.depth() == 0)
    return Error::no_frame;

  if (!operation.options.empty()) call.options = Options(nullptr, operation.options);
  Arguments arguments;
  Error error = Error::none;
  [[maybe_unused]] const auto passes = [&](std::size_t at) {
    arguments[at] = {at < given.size() ? given[at] : Word(), Ref::null, {}};
    if (at < given.size()) error = check_argument(call, operation, arguments, at);
    if (failed(error)) call.outcome.argument = at;
    return !failed(error);
  };
  const bool all_pass = [&]<std::size_t... at>(std::index_sequence<at...>) {
    return (passes(at) && ...);
  }(std::make_index_sequence<parameters.size()>());
  return all_pass ? operation.run(call, arguments) : error;
}

/// Compares the name with each row's in turn. The commonest operations come first.
template <std::size_t row = 0>
Error check_and_run(Invocation& call, std::string_view name, std::span<const Word> given) {
  if constexpr (row == declared::operations.size()) {
    return Error::unknown_operation;
  } else {
    return name == declared::operations[row].name ? check_and_run_row<row>(call, given)
                                                  : check_and_run<row + 1>(call, name, given);
  }
}

template <class Out>
Error run(Invocation& call, const Call& written, Out& out) noexcept {
  Meter& meter = call.machine.meter;
  const std::size_t start = out.size();
  const Error error = guarded([&] {
    if (failed(meter.tick(effort_per_operation)) || meter.cancelled) return Error::interrupted;
    if (!out.quota.fits(start + 1)) return Error::too_large;
    out.quota.begin_result(start);
    if (!written.has_name()) return Error::invalid_arguments;
    return check_and_run(call, call.program.text(written.words.front()), written.words.subspan(1));
  });
  if (failed(error)) out.fail(start, error);
  return error;
}

}  // namespace

std::span<const Operation> all_operations() { return declared::operations; }

const Operation* find_operation(std::string_view name) {
  const std::size_t row = std::ranges::find(operation_names, name) - operation_names.begin();
  return row < operation_names.size() ? &declared::operations[row] : nullptr;
}

Words Dispatcher::names() const { return operation_names; }

Outcome Dispatcher::perform(Machine& machine, const Program& program, Call call,
                            Writer& out) const noexcept {
  Invocation invocation{machine, program, out, classroom_};
  invocation.outcome.error = run(invocation, call, out);
  return invocation.outcome;
}

[[gnu::flatten]] void Dispatcher::perform_all(Machine& machine, Program& program, JsonWriter& out,
                                              Progress& progress) const {
  out.set_aside(program.size() * Writer::longest_scalar);
  Invocation invocation{machine, program, out, classroom_};
  for (const Call call : program) {
    progress.start_call();
    out.release(Writer::longest_scalar);
    std::ignore = run(invocation, call, out);
  }
}

Refused Dispatcher::read_request(std::string_view text, const Heartbeat& heartbeat,
                                 Program& program, std::vector<std::uint32_t>& lines) const {
  RequestDecoder decoder(program, RequestDecoder::Dialect::lab, heartbeat);
  Refused refused = decoder.decode(text);
  if (!refused) lines = decoder.find_lines(text);
  return refused;
}

}  // namespace hl
