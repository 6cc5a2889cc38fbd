#include "protocol/session.hpp"

#include "formats/lab.hpp"
#include "heap/guarded.hpp"
#include "protocol/dispatch.hpp"
#include "protocol/import.hpp"
#include "protocol/lab_runner.hpp"
#include "protocol/quota.hpp"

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

}  // namespace

Session::Session() {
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
  context_.begin_response();
  progress_.reset();
  meter().cancelled = false;
  const char* response = guarded(
      [&] {
        if (const Refused refused = serve()) write_refusal(*refused);
        return context_.out.finish();
      },
      [&](Error error) {
        context_.host_failure = error;
        return error == Error::internal ? engine_failed : host_is_full;
      });
  program_.reset({});
  if (context_.names.footprint() > name_footprint_allowed_) {
    guarded([&] { forget_unused_names(); }, [](Error) {});
  }
  return response;
}

template <class Run>
void Session::write_results(Run&& run) {
  constexpr std::size_t ending = 2;  // the bracket and the NUL
  context_.out.begin_array();
  context_.out.set_aside(ending);
  run();
  context_.out.release(ending);
  context_.out.end_array();
}

void Session::write_refusal(const Refusal& refusal) {
  JsonWriter& out = context_.out;
  out.begin_object();
  out.key("error").text(refusal.error);
  out.key("message").text(refusal.message);
  if (refusal.line != 0) {
    out.key("line").number(refusal.line);
    out.key("column").number(refusal.column);
  }
  out.end_object();
}

const char* Session::exec_json(std::string_view request) noexcept {
  return answer([&]() -> Refused {
    if (Refused refused = check_length(request)) return refused;
    if (Refused refused = decoder_.decode(request)) return refused;
    context_.begin_step(0);
    write_results([&] { dispatch_all(context_, program_, progress_); });
    return std::nullopt;
  });
}

const char* Session::exec_lab(std::string_view text, std::uint32_t lines_before) noexcept {
  return answer([&]() -> Refused {
    if (Refused refused = check_length(text)) return refused;
    std::vector<LabLine> lines;
    if (Refused refused =
            read_lab(text, vocabulary(), context_.aliases, heartbeat_, program_, lines)) {
      return refused;
    }
    for (LabLine& line : lines) line.number += lines_before;
    write_results([&] { run_lab(context_, program_, lines, progress_); });
    return std::nullopt;
  });
}

const char* Session::import(std::string_view format, std::string_view bytes) noexcept {
  return answer([&] {
    Refused refused = import_snapshot(context_, format, bytes, progress_);
    // Every name that it added is in use.
    if (!refused) name_footprint_allowed_ += 2 * context_.names.footprint();
    return refused;
  });
}

const char* Session::set_quota(std::string_view json) noexcept {
  return answer([&]() -> Refused {
    context_.out.set_aside(JsonWriter::longest_scalar);
    if (Refused refused = apply_quota(context_, json)) return refused;
    context_.out.release(JsonWriter::longest_scalar);
    context_.out.boolean(true);
    return std::nullopt;
  });
}

/// Names are garbage collected too. Waiting until they have outgrown both their last total and the
/// heap keeps the cost of this walk constant for each new name.
void Session::forget_unused_names() {
  constexpr std::size_t slack = std::size_t{1} << 16;
  Names& names = context_.names;
  std::size_t places = 0;
  if (names.footprint() > slack) {
    std::vector<bool> used(names.bound());
    places = context_.mark_names(used);
    names.keep_only(used);
  }
  name_footprint_allowed_ = 2 * names.footprint() + 2 * places + slack;
}

}  // namespace hl
