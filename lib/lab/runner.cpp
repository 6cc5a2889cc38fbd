#include "lab/runner.hpp"

#include "support/guarded.hpp"

namespace hl {

Runner::Runner(Machine& machine, const Vocabulary& vocabulary, const Program& program,
               std::span<const LabLine> lines, const RunOptions& options)
    : machine_(machine), vocabulary_(vocabulary), program_(program), options_(options) {
  steps_.summarise_after(options.steps);
  for (const LabLine& line : lines) {
    if (!line.name.empty()) machine.aliases.declare(line.name);
  }
}

void Runner::resolve_names(Call call) const {
  const Signature* signature = vocabulary_.signature_of(program_, call);
  if (signature == nullptr) return;
  for (std::size_t at = 1; at < call.words.size() && at <= signature->parameters.size(); ++at) {
    Word& word = call.words[at];
    if (!word.is_text() || !takes_object(signature->parameters[at - 1].kind)) continue;
    if (const Id id = machine_.aliases.resolve(program_.text(word))) word = {Word::Kind::id, id};
  }
}

Outcome Runner::run(Call call, const LabLine& line, Writer& out) noexcept {
  Observers& observers = machine_.heap.observers;
  if (options_.until_collection != 0 && line.number == options_.until_line)
    observers.set(breakpoint_, true);
  steps_.clear();
  if (options_.steps != 0) observers.set(steps_, true);
  machine_.recorders.begin_line(line.number);
  machine_.deaths.begin_line(line.number);
  machine_.runtime.collector.freeing_observer = &machine_.deaths;

  const Outcome outcome = vocabulary_.perform(machine_, program_, call, out);

  machine_.runtime.collector.freeing_observer = nullptr;
  machine_.deaths.end_line();
  if (options_.steps != 0) observers.set(steps_, false);
  if (!line.name.empty())
    guarded([&] { machine_.aliases.bind(line.name, outcome.id); }, [&](Error) { starved_ = true; });
  return outcome;
}

}  // namespace hl
