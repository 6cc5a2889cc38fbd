#include "protocol/session.hpp"

#include "present/hints.hpp"
#include "protocol/handlers.hpp"
#include "protocol/import.hpp"
#include "protocol/json_value.hpp"
#include "protocol/lab_answer.hpp"
#include "protocol/quota.hpp"
#include "support/guarded.hpp"

namespace hl {

namespace {

constexpr const char* host_is_full =
    R"({"error":"host out of memory","message":"the machine has no memory for this request"})";
constexpr const char* engine_failed =
    R"({"error":"internal error","message":"HeapLab has a bug; please report this request"})";

Refused check_length(std::string_view input) {
  if (input.size() <= max_request_bytes) return std::nullopt;
  return Refusal{"the input is larger than the limit of 1 GiB"};
}

Refused read_run_options(std::string_view json, RunOptions& chosen) {
  if (json == Session::no_options) return std::nullopt;
  const Value given = read_json(json).value_or(nullptr);
  if (!given.is<Value::Record>())
    return Refusal{R"(a run's options are a JSON object, such as {"steps": 20})"};
  const Options options(&given, run_options);
  if (const auto key = options.find_fault())
    return Refusal{option_hint("A run", run_options, given, *key)};
  if (options.given("until_collection") != nullptr && options.given("until_line") == nullptr) {
    return Refusal{"until_collection needs until_line"};
  }
  chosen = RunOptions::of(options);
  return std::nullopt;
}

}  // namespace

Session::~Session() = default;

Session::Session() : classroom_(std::make_unique<Classroom>()) {
  meter().should_cancel = [this] {
    if (report_ == nullptr) return false;
    const Progress::Position position = progress_.position();
    // A C++ host's callback may throw, which counts as cancelling.
    return guarded([&] { return report_(report_user_, position.done, position.total) != 0; },
                   [](Error) { return true; });
  };
}

/// `serve` writes the answer, or refuses. If it runs out of host memory it has changed nothing.
template <class Serve>
const char* Session::answer(Serve&& serve) noexcept {
  out_.clear();
  answer_quota_.begin_response();
  progress_.reset();
  meter().cancelled = false;
  const char* response = guarded(
      [&] {
        if (const Refused refused = serve()) write_refusal(*refused);
        return out_.finish();
      },
      [](Error error) { return error == Error::internal ? engine_failed : host_is_full; });
  program_.reset({});
  guarded([&] { machine_.drop_unused_names(); }, [](Error) {});
  return response;
}

template <class Run>
void Session::write_results(Run&& run) {
  constexpr std::size_t ending = 2;  // the bracket and the NUL
  out_.begin_list();
  out_.set_aside(ending);
  run();
  out_.release(ending);
  out_.end_list();
}

void Session::write_refusal(const Refusal& refusal) {
  out_.begin_record();
  out_.members("error", refusal.error, "message", refusal.message);
  if (refusal.line != 0) out_.members("line", refusal.line, "column", refusal.column);
  out_.end_record();
}

const char* Session::exec_json(std::string_view request) noexcept {
  return answer([&]() -> Refused {
    if (Refused refused = check_length(request)) return refused;
    if (Refused refused = decoder_.decode(request)) return refused;
    machine_.recorders.begin_line(0);
    write_results([&] { dispatcher_.perform_all(machine_, program_, out_, progress_); });
    return std::nullopt;
  });
}

const char* Session::exec_lab(std::string_view text, std::string_view options) noexcept {
  return answer([&]() -> Refused {
    RunOptions chosen;
    std::vector<LabLine> lines;
    if (Refused refused = check_length(text)) return refused;
    if (Refused refused = read_run_options(options, chosen)) return refused;
    if (Refused refused =
            read_lab(text, dispatcher_, machine_.aliases, heartbeat_, program_, lines))
      return refused;
    for (LabLine& line : lines) line.number += chosen.first_line - 1;
    write_results(
        [&] { answer_lab({machine_, dispatcher_, program_, lines, chosen}, out_, progress_); });
    return std::nullopt;
  });
}

const char* Session::import(std::string_view format, std::string_view bytes) noexcept {
  return answer([&]() -> Refused {
    constexpr std::size_t answer_room = 4 * Writer::longest_scalar;
    out_.set_aside(answer_room);
    Amount amount;
    if (Refused refused = import_snapshot(machine_, format, bytes, progress_, amount))
      return refused;
    out_.release(answer_room);
    out_.put(amount);
    return std::nullopt;
  });
}

const char* Session::set_quota(std::string_view json) noexcept {
  return answer([&]() -> Refused {
    out_.set_aside(JsonWriter::longest_scalar);
    if (Refused refused = apply_quota(machine_.runtime, answer_quota_, json)) return refused;
    out_.release(JsonWriter::longest_scalar);
    out_.boolean(true);
    return std::nullopt;
  });
}

}  // namespace hl
