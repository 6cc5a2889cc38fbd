#pragma once

#include <array>
#include <boost/json/object.hpp>
#include <memory>

#include "explain/history.hpp"
#include "formats/aliases.hpp"
#include "formats/json_writer.hpp"
#include "gc/runtime.hpp"
#include "heap/origin.hpp"
#include "pictures/timeline.hpp"
#include "steps/event_log.hpp"

namespace hl {

class Analysis;
namespace classroom {
class Grader;
}

/// What a lab answers for each line: everything, the result alone, or all but the operation and the
/// result. A host that needs less is spared most of the cost.
enum class LabAnswer : std::uint8_t { entries, results, text };

/// Everything that an operation can read or change.
class Context {
 public:
  Context();
  ~Context();

  Names names;
  Runtime runtime{names};
  Heap& heap = runtime.heap;
  Aliases aliases;
  Origin origin;
  History history{heap, aliases};
  Timeline timeline{heap, runtime.settings};
  bool recording = false;
  std::uint64_t last_line_to_run = max_bytes;
  std::uint64_t collection_to_stop_at = 0;  // of that line; 0 to let it finish
  EventLog trace{heap, runtime.settings};
  EventLog lab_steps{heap, runtime.settings};  // of the line that is running
  bool narrating_labs = false;
  LabAnswer lab_answer = LabAnswer::entries;
  std::shared_ptr<classroom::Grader> grader;  // while `grade` awaits a batch's output
  bool is_sandbox = false;
  bool host_was_full = false;  // whether any answer has said so
  JsonWriter out;
  std::uint64_t most_response_bytes = Meter::unlimited;

  /// Too large if `more` bytes would take the response past its quota.
  Error check_response(std::uint64_t more = 0) const {
    return out.size() + more > response_room_ ? Error::too_large : Error::none;
  }

  void begin_response() {
    out.clear();
    response_room_ = most_response_bytes;
    overflows_ = 0;
  }

  /// An answer that is thrown away took time too. After a few, the response counts as full.
  void note_overflow() {
    constexpr unsigned most_overflows = 16;
    if (++overflows_ == most_overflows) response_room_ = 0;
  }

  /// To be called for each item of a long answer, so that it can be stopped partway.
  Error pace_answer() {
    const Error error = check_response();
    return failed(error) ? error : runtime.meter.tick(1);
  }

  void write_id(Slot slot) { out.id(heap.objects.id(slot)); }
  void write_label(Slot slot) {
    const Name label = heap.objects.label(slot);
    label == Name::none ? out.null() : out.text(names.text(label));
  }

  /// The result of an operation that has nothing to tell.
  Error done() {
    out.boolean(true);
    return Error::none;
  }

  /// The result of an operation that changes nothing.
  Error answer(const boost::json::value& result) {
    out.value(result);
    return check_response();
  }

  void write_amount(const Amount& amount);

  void set_recording(bool on) {
    recording = on;
    heap.observers.set(history, on);
    heap.observers.set(timeline, on);
  }

  /// Line 0 is anything outside a lab.
  void begin_step(std::uint32_t line) {
    if (!recording) return;
    history.begin_step(line);
    timeline.begin_step(line);
  }

  Analysis& analysis();
  bool has_analysis() const { return analysis_ != nullptr; }
  void forget_analysis() {
    if (analysis_) drop_analysis();
  }

  /// Sets `used[name]` for each name still needed. Gives a measure of the work that took.
  std::size_t mark_names(std::vector<bool>& used) const;

 private:
  void drop_analysis();

  std::unique_ptr<Analysis> analysis_;
  std::uint64_t response_room_ = Meter::unlimited;
  unsigned overflows_ = 0;
};

/// An argument that has passed its check. Its parameter's kind says which member is set. Null, and
/// an optional argument left out, are all zeros.
struct Argument {
  std::uint64_t number;
  Slot object;
  std::string_view text;
  const boost::json::object* options;
};

inline constexpr std::size_t max_parameters = 5;
using Arguments = std::array<Argument, max_parameters>;

/// Does an operation and writes its result. After an error, what it wrote is discarded. One that
/// changes the heap and writes more than a scalar must write first.
using Handler = Error(Context& context, const Arguments& arguments);

}  // namespace hl
