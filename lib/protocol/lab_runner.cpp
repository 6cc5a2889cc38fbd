#include "protocol/lab_runner.hpp"

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "formats/prediction.hpp"
#include "formats/spelling.hpp"
#include "formats/text.hpp"
#include "heap/guarded.hpp"
#include "protocol/dispatch.hpp"
#include "steps/breakpoint.hpp"
#include "steps/event_json.hpp"

namespace hl {

namespace json = boost::json;

namespace {

class LabRunner {
 public:
  LabRunner(Context& context, Program& program) : context_(context), program_(program) {}

  /// Does all the allocating that an entry cannot do without.
  void prepare(Call call, const LabLine& line) {
    if (!line.name.empty()) context_.aliases.declare(line.name);
    std::size_t room = entry_overhead;
    for (const Word word : form_ == LabAnswer::entries ? call.words : std::span<Word>()) {
      room += JsonWriter::longest_scalar;
      if (word.is_text()) room += JsonWriter::longest_text(program_.text(word).size());
      if (is_serialized(word)) {
        room += serialized_.emplace_back(json::serialize(program_.other(word))).size();
      }
    }
    rooms_.push_back(room);
    out_.set_aside(room);
  }

  void run(Call call, const LabLine& line) noexcept {
    const Operation* operation = operation_of(program_, call);
    if (operation != nullptr) replace_names(*operation, call);

    out_.release(rooms_[lines_run_++] - ending_room);
    form_ == LabAnswer::results ? write_result(call, line) : write_entry(operation, call, line);
  }

 private:
  static constexpr std::size_t ending_room = 64;
  static constexpr std::size_t entry_overhead = ending_room + 128;

  void perform(Call call, const LabLine& line) {
    context_.begin_step(line.number);
    context_.lab_steps.clear();
    context_.heap.observers.set(context_.lab_steps, context_.narrating_labs);
    dispatch(context_, program_, call);
    context_.heap.observers.set(context_.lab_steps, false);
  }

  void write_result(Call call, const LabLine& line) {
    const std::size_t start = out_.size() + (lines_run_ == 1 ? 0 : 1);  // past the comma
    perform(call, line);
    out_.release(ending_room);
    guarded([&] { bind_name(line, out_.text_from(start)); }, [](Error) {});
  }

  void write_entry(const Operation* operation, Call call, const LabLine& line) {
    out_.begin_object();
    out_.key("line").number(line.number);
    std::size_t kept = out_.size();
    if (form_ == LabAnswer::entries) {
      out_.key("operation");
      write_operation(call);
    }
    out_.key("result");
    const std::size_t result_start = out_.size();
    perform(call, line);
    if (form_ == LabAnswer::entries) kept = out_.size();

    const Error error = guarded([&] {
      bind_name(line, out_.text_from(result_start));
      describe(operation, call, line, out_.text_from(result_start), kept);
      return Error::none;
    });
    out_.release(ending_room);
    if (failed(error)) {
      context_.abandon_answer(kept, error);
      out_.key("source").text("");
      out_.key("shown").text(text(error));
    }
    out_.end_object();
  }

  static bool is_serialized(Word word) {
    return word.kind() == Word::Kind::other || word.kind() == Word::Kind::huge;
  }

  void replace_names(const Operation& operation, Call call) const {
    for (std::size_t at = 1; at < call.words.size() && at <= operation.parameters.size(); ++at) {
      Word& word = call.words[at];
      if (!word.is_text() || !takes_object(operation.parameters[at - 1].kind)) continue;
      if (const Id id = context_.aliases.resolve(program_.text(word))) word = {Word::Kind::id, id};
    }
  }

  void write_operation(Call call) {
    if (call.is_list) out_.begin_array();
    for (const Word word : call.words) {
      if (word.is_text()) out_.text(program_.text(word));
      if (is_serialized(word)) out_.raw(serialized_[serialized_written_++]);
      if (word.kind() == Word::Kind::null) out_.null();
      if (word.kind() == Word::Kind::boolean) out_.boolean(word.payload() != 0);
      if (word.kind() == Word::Kind::integer) out_.number(word.payload());
      if (word.kind() == Word::Kind::id) out_.id(word.payload());
    }
    if (call.is_list) out_.end_array();
  }

  void bind_name(const LabLine& line, std::string_view result) {
    if (line.name.empty()) return;
    const std::string_view unquoted = result.substr(1, result.size() - 2);
    context_.aliases.bind(line.name, parse_id(unquoted));
  }

  /// Adds what a reader wants to see beside the result, and the verdict on a prediction. They take
  /// the place of what has been written from `kept` on.
  void describe(const Operation* operation, Call call, const LabLine& line,
                std::string_view written, std::size_t kept) {
    json::monotonic_resource memory(scratch_.data(), scratch_.size());
    json::parse_options options;
    options.max_depth = max_nesting;
    // Parsed, a list of ids would take several times the memory of the objects themselves.
    const bool is_id_list = written.starts_with(R"(["o)");
    const json::value result =
        is_id_list && !line.prediction ? json::value() : json::parse(written, &memory, options);
    // The line itself shows the name that it gives.
    const bool named_here = !line.name.empty() && result.is_string();
    std::string shown = named_here ? std::string(result.get_string()) : std::string();
    if (!named_here) {
      shown =
          is_id_list ? show_ids(written, context_.aliases) : show_result(result, context_.aliases);
    }

    out_.truncate(kept);
    out_.key("source").text(line.source.empty() ? spell(call, memory) : line.source);
    const std::size_t shown_start = out_.size();
    if (const Error error = write_shown_and_steps(shown); failed(error)) {
      context_.abandon_answer(shown_start, error);
      out_.key("shown").text(text(error));
    }
    if (!line.name.empty()) out_.key("name").text(line.name);
    if (line.prediction) write_verdict(*line.prediction, result, operation->gives);
  }

  /// These can be far longer than both the line and its result, so the host's quotas apply to them.
  Error write_shown_and_steps(std::string_view shown) {
    context_.begin_result();
    out_.key("shown").text(shown);
    if (shown.size() > JsonWriter::longest_scalar) {
      if (const Error error = context_.pay_for_answer(); failed(error)) return error;
    }
    if (!context_.narrating_labs || failed(context_.check_response())) return Error::none;
    return write_events(out_.key("steps"), context_.lab_steps.events(), context_.names,
                        &context_.aliases, [&] { return context_.pay_for_answer(); });
  }

  void write_verdict(const LabLine::Prediction& prediction, const json::value& result,
                     Gives gives) {
    out_.key("predicted").text(prediction.source);
    if (has_blank(prediction.phrase)) out_.key("blank").boolean(true);
    if (const auto verdict = judge(prediction.phrase, result, gives, context_.aliases)) {
      // A short range can stand for a very long list.
      const std::size_t start = out_.size();
      out_.key("expected").value(verdict->expected);
      if (verdict->expected.is_structured() && failed(context_.check_response())) {
        context_.abandon_answer(start, Error::too_large);
      }
      out_.key("correct").boolean(verdict->correct);
    }
  }

  std::string_view spell(Call call, json::monotonic_resource& memory) {
    json::value words(json::array_kind, &memory);
    for (const Word word : call.words) words.get_array().push_back(program_.to_json(word));
    return spelled_ = spell_operation(call.is_list ? words : words.at(0), vocabulary());
  }

  Context& context_;
  Program& program_;
  JsonWriter& out_ = context_.out;
  const LabAnswer form_ = context_.lab_answer;
  std::vector<std::size_t> rooms_;
  std::size_t lines_run_ = 0;
  std::vector<std::string> serialized_;
  std::size_t serialized_written_ = 0;
  std::string spelled_;
  std::array<unsigned char, 2048> scratch_{};
};

}  // namespace

void run_lab(Context& context, Program& program, std::span<const LabLine> lines,
             Progress& progress) {
  LabRunner runner(context, program);
  auto line = lines.begin();
  for (const Call call : program) runner.prepare(call, *line++);
  line = lines.begin();
  const std::uint64_t last_line = context.last_line_to_run;
  const bool stops_partway = context.collection_to_stop_at != 0;
  Breakpoint breakpoint(context.runtime.meter, context.collection_to_stop_at);
  for (const Call call : program) {
    if (line->number > last_line) break;
    if (stops_partway && line->number == last_line) context.heap.observers.set(breakpoint, true);
    progress.start_call();
    runner.run(call, *line++);
  }
  context.heap.observers.set(breakpoint, false);
}

}  // namespace hl
