#include "protocol/lab_answer.hpp"

#include "lab/prediction.hpp"
#include "lab/spelling.hpp"
#include "lab/value_builder.hpp"
#include "present/hints.hpp"
#include "protocol/results.hpp"
#include "support/guarded.hpp"

namespace hl {
namespace {

/// The most that it can take in a response.
std::size_t room_for(const Value& value) {
  std::size_t room = Writer::longest_scalar + JsonWriter::longest_text(value.text().size());
  if (const auto* numeral = value.get<Value::Numeral>()) room += numeral->text.size();
  for (const Value& item : value.items()) room += room_for(item);
  for (const auto& [key, member] : value.members())
    room += JsonWriter::longest_text(key.size()) + room_for(member);
  return room;
}

bool is_held_apart(Word word) {
  return word.kind() == Word::Kind::other || word.kind() == Word::Kind::huge;
}

class EntryWriter {
 public:
  EntryWriter(const LabRun& run, JsonWriter& out) : run_(run), out_(out) {}

  void write_all(Progress& progress) {
    for (const Call call : run_.program) out_.set_aside(room_for_entry(call) + ending_room);
    auto line = run_.lines.begin();
    for (const Call call : run_.program) {
      if (!runner_.reaches(*line)) break;
      progress.start_call();
      out_.release(room_for_entry(call));
      runner_.resolve_names(call);
      if (form_ == AnswerForm::results) {
        runner_.run(call, *line, out_);
        out_.release(ending_room);
      } else {
        write_entry(call, *line);
      }
      ++line;
    }
  }

 private:
  // Once a line has run, its entry must be finished even if the host has no more memory. So the
  // room for each entry's start and end is set aside first.
  static constexpr std::size_t ending_room = 128;

  std::size_t room_for_entry(Call call) const {
    std::size_t room = 4 * Writer::longest_scalar;
    for (const Word word : form_ == AnswerForm::entries ? call.words : std::span<Word>()) {
      room += Writer::longest_scalar;
      if (word.is_text()) room += JsonWriter::longest_text(run_.program.text(word).size());
      if (is_held_apart(word)) room += room_for(run_.program.other(word));
    }
    return room;
  }

  void write_entry(Call call, const LabLine& line) noexcept {
    out_.begin_record();
    out_.members("line", line.number);
    const bool is_whole = form_ == AnswerForm::entries;
    if (is_whole) {
      out_.members("operation", [&] { write_operation(call); });
      out_.key("result");
    }
    ValueBuilder built = is_whole ? ValueBuilder(out_) : ValueBuilder(out_.quota, out_.size());
    const Outcome outcome = runner_.run(call, line, built);

    const std::size_t kept = out_.size();
    const Error error = guarded([&] {
      describe(call, line, outcome, built.result);
      return Error::none;
    });
    out_.release(ending_room);
    if (failed(error)) {
      out_.truncate(kept);
      out_.members("source", "", "shown", text(error));
      if (failed(outcome.error)) out_.members("hint", text(outcome.error));
    }
    out_.end_record();
  }

  void write_operation(Call call) {
    const Program& program = run_.program;
    if (call.is_list) out_.begin_list();
    for (const Word word : call.words) {
      if (word.is_text()) {
        out_.text(program.text(word));
      } else {
        is_held_apart(word) ? out_.put(program.other(word)) : out_.put(program.to_value(word));
      }
    }
    if (call.is_list) out_.end_list();
  }

  /// Adds what a reader wants to see beside the result, and the verdict on a prediction.
  void describe(Call call, const LabLine& line, const Outcome& outcome, Value& result) {
    const Machine& machine = run_.machine;
    out_.key("source");
    line.source.empty() ? out_.text(spell_operation(run_.program.to_value(call), run_.vocabulary))
                        : out_.text(line.source);

    // The line itself shows the name that it gives.
    const bool is_named_here = !line.name.empty() && outcome.id != 0;
    const std::size_t start = out_.size();
    const Error error = write_shown_and_steps(is_named_here ? id_text(outcome.id)
                                                            : show_result(result, machine.aliases));
    if (failed(error)) {
      take_back(start);
      out_.members("shown", text(error));
    }
    if (failed(outcome.error))
      out_.members("hint", hint(outcome, run_.program.to_value(call), machine, run_.vocabulary));
    if (!line.name.empty()) out_.members("name", line.name);
    if (line.prediction)
      write_verdict(*line.prediction, result,
                    run_.vocabulary.signature_of(run_.program, call)->gives);
  }

  /// These can be far longer than both the line and its result, so the host's quotas apply to them.
  Error write_shown_and_steps(const std::string& shown) {
    out_.begin_result();
    out_.members("shown", shown);
    if (shown.size() > Writer::longest_scalar && failed(out_.pay())) return out_.pay();
    if (run_.options.steps == 0 || !out_.quota.fits(out_.size())) return Error::none;
    out_.key("steps");
    return write_events(out_, runner_.steps(), run_.machine, true);
  }

  void write_verdict(const LabLine::Prediction& prediction, Value& result, Gives gives) {
    out_.members("predicted", prediction.source);
    if (has_blank(prediction.phrase)) out_.members("blank", true);
    if (is_all_blank(prediction.phrase)) return;
    result.expand_ranges();
    if (const auto verdict = judge(prediction.phrase, result, gives, run_.machine.aliases)) {
      // A short range can stand for a very long list.
      const std::size_t start = out_.size();
      out_.members("expected", verdict->expected);
      const bool is_structured =
          verdict->expected.is<Value::List>() || verdict->expected.is<Value::Record>();
      if (is_structured && !out_.quota.fits(out_.size())) take_back(start);
      out_.members("correct", verdict->correct);
    }
  }

  void take_back(std::size_t start) {
    out_.quota.note_abandoned(out_.size() + Writer::longest_scalar);
    out_.truncate(start);
  }

  const LabRun& run_;
  JsonWriter& out_;
  const AnswerForm form_ = run_.options.answer;
  Runner runner_{run_.machine, run_.vocabulary, run_.program, run_.lines, run_.options};
};

}  // namespace

void answer_lab(const LabRun& run, JsonWriter& out, Progress& progress) {
  EntryWriter(run, out).write_all(progress);
}

}  // namespace hl
