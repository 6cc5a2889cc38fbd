#include "heap.hpp"

#include <boost/json/serialize.hpp>
#include <cstdint>
#include <new>
#include <string>

#include "diagnostic.hpp"
#include "failure.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "progress_bar.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

void throw_if_refused(std::string_view answer, const Input& request) {
  if (answer.starts_with('[')) return;
  const json::value refusal = parse_answer(answer);
  const auto position = [&](std::string_view key) {
    const json::value* number = refusal.as_object().if_contains(key);
    return number == nullptr ? 0 : number->to_number<std::size_t>();
  };
  throw Failure(
      diagnostic(request, position("line"), position("column"), refusal.at("message").as_string()));
}

// What the progress callback needs.
struct ProgressState {
  ProgressBar bar;
  const SnapshotFile* being_read;
};

int report_progress(void* user, std::uint64_t done, std::uint64_t total) {
  auto& state = *static_cast<ProgressState*>(user);
  state.bar.update(done, total);
  if (state.being_read != nullptr) state.being_read->release_first(done);
  return InterruptCatcher::caught() ? 1 : 0;
}

}  // namespace

Heap::Heap() : handle_(heaplab_new(), heaplab_free) {
  if (!handle_) throw std::bad_alloc();
}

std::string_view Heap::call_for_text(const json::array& operation, const Messages& messages) {
  const Input request{.name = "<request>", .text = json::serialize(json::array(1, operation))};
  const std::string_view answer =
      call_with_progress([&] { return heaplab_exec_json(handle_.get(), request.text.c_str()); });
  throw_if_refused(answer, request);
  if (interrupted_) throw Interruption();
  const std::string_view result = answer.substr(1, answer.size() - 2);
  constexpr std::string_view prefix = "\"error: ";
  if (!result.starts_with(prefix)) return result;
  const std::string code(result.substr(prefix.size(), result.size() - prefix.size() - 1));
  throw Failure("heaplab: " + (messages.contains(code) ? messages.at(code) : code));
}

json::value Heap::call(const json::array& operation, const Messages& messages) {
  return parse_answer(call_for_text(operation, messages));
}

void Heap::print_answer(const json::array& operation, bool as_json, const Messages& messages) {
  if (as_json) return print_json(call_for_text(operation, messages));
  print(call(operation, messages).at("text").as_string());
}

std::string_view Heap::answer_to_lab(const Input& lab, const json::object& options) {
  const std::string serialized = json::serialize(options);
  return call_with_progress([&] {
    return heaplab_run_lab(handle_.get(), lab.text.data(), lab.text.size(), serialized.c_str());
  });
}

std::string_view Heap::run_lab(const Input& lab, const json::object& options) {
  const std::string_view answer = answer_to_lab(lab, options);
  throw_if_refused(answer, lab);
  return answer;
}

void Heap::run_quietly(const Input& lab, json::object options) {
  options["answer"] = "results";
  run_lab(lab, options);
  if (interrupted_) throw Interruption();
}

std::string Heap::why_unreadable(const Input& lab) {
  const std::string_view answer = answer_to_lab(lab, {{"until_line", 0}});
  if (interrupted_) throw Interruption();
  if (answer.starts_with('[')) return {};
  const json::value refusal = parse_answer(answer);
  const json::value* line = refusal.as_object().if_contains("line");
  return (line != nullptr ? "line " + json::serialize(*line) + ": " : "") +
         refusal.at("message").as_string().c_str();
}

void Heap::import(const char* format, const SnapshotFile& file) {
  const std::string_view bytes = file.bytes();
  const json::value answer = parse_answer(call_with_progress(
      [&] { return heaplab_import(handle_.get(), format, bytes.data(), bytes.size()); }, &file));
  if (interrupted_) throw Interruption();
  if (const json::value* message = answer.as_object().if_contains("message")) {
    throw Failure(printable(file.name()) + ": " + printable(message->as_string()));
  }
}

std::string_view Heap::call_with_progress(const std::function<const char*()>& call,
                                          const SnapshotFile* being_read) {
  const InterruptCatcher catcher;
  ProgressState state{{}, being_read};
  // The engine keeps this pointer after `state` has gone, which is safe as every call sets it
  // again. Clearing it would be another call on the handle, and would invalidate the answer.
  heaplab_set_progress(handle_.get(), report_progress, &state);
  const std::string_view answer = call();
  interrupted_ = InterruptCatcher::caught();
  return answer;
}

}  // namespace heaplab_cli
