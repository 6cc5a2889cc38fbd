#include "heap.hpp"

#include <array>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>
#include <cstdint>
#include <new>
#include <string>
#include <utility>

#include "diagnostic.hpp"
#include "failure.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "progress_bar.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// An answer may echo a prediction nested as deeply as a lab allows, which is past the default.
json::parse_options answer_options() {
  json::parse_options options;
  options.max_depth = 128;
  return options;
}

json::value parse_answer(std::string_view answer) {
  return json::parse(answer, json::make_shared_resource<json::monotonic_resource>(),
                     answer_options());
}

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

// Parses the array's elements one by one into the same memory.
void for_each_step(std::string_view steps, const Heap::StepVisitor& visit) {
  std::array<unsigned char, 4096> buffer{};
  json::parser parser({}, answer_options());
  for (;;) {
    steps.remove_prefix(steps.find_first_of("{]"));
    if (steps.front() == ']') return;
    // A new one each time: one that is released and used again goes on doubling its blocks.
    json::monotonic_resource memory(buffer.data(), buffer.size());
    parser.reset(&memory);
    steps.remove_prefix(parser.write_some(steps));
    visit(parser.release().as_object());
  }
}

struct Watcher {
  ProgressBar bar;
  const SnapshotFile* being_read;
};

int report_progress(void* user, std::uint64_t done, std::uint64_t total) {
  auto& watcher = *static_cast<Watcher*>(user);
  watcher.bar.update(done, total);
  if (watcher.being_read != nullptr) watcher.being_read->release_first(done);
  return InterruptCatcher::caught() ? 1 : 0;
}

}  // namespace

Heap::Heap() : handle_(heaplab_new(), heaplab_free) {
  if (!handle_) throw std::bad_alloc();
}

std::string_view Heap::exec_json(const json::array& operations) {
  const Input request{.name = "<request>", .text = json::serialize(operations)};
  const std::string_view answer =
      call_with_progress([&] { return heaplab_exec_json(handle_.get(), request.text.c_str()); });
  throw_if_refused(answer, request);
  return answer;
}

json::array Heap::exec_lab(const Input& lab) {
  json::array steps(json::make_shared_resource<json::monotonic_resource>());
  exec_lab(lab, [&](const json::object& step) { steps.emplace_back(step); });
  return steps;
}

std::string_view Heap::exec_lab_for_text(const Input& lab) {
  return call_with_progress(
      [&] { return heaplab_exec_lab(handle_.get(), lab.text.data(), lab.text.size()); });
}

void Heap::exec_lab(const Input& lab, const StepVisitor& visit) {
  const std::string_view answer = exec_lab_for_text(lab);
  throw_if_refused(answer, lab);
  for_each_step(answer, visit);
}

std::string_view Heap::call_for_text(const json::array& operation, const Messages& messages) {
  const std::string_view answer = exec_json(json::array(1, operation));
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

std::string_view Heap::results_of(const Input& lab, bool recording, json::object options) {
  options["answer"] = "results";
  call({"record", recording, options});
  const std::string_view answer = exec_lab_for_text(lab);
  throw_if_refused(answer, lab);
  return answer;
}

void Heap::run_quietly(const Input& lab, bool recording, const json::object& options) {
  results_of(lab, recording, options);
  if (interrupted_) throw Interruption();
}

std::string Heap::fault_in(const Input& lab) {
  const std::string_view answer = exec_lab_for_text(lab);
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
  Watcher watcher{{}, being_read};
  // The engine keeps this pointer, but every call sets it afresh. Clearing it afterwards would be
  // another call on the handle, which ends the answer's life.
  heaplab_set_progress(handle_.get(), report_progress, &watcher);
  const std::string_view answer = call();
  interrupted_ = InterruptCatcher::caught();
  return answer;
}

bool was_interrupted(const json::object& step) { return step.at("shown") == "error: interrupted"; }

}  // namespace heaplab_cli
