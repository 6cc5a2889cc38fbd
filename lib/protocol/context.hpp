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
struct Marks;
}  // namespace classroom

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
  std::shared_ptr<classroom::Grader> grader;    // while `grade` awaits a batch's output
  std::vector<classroom::Marks> earlier_marks;  // while `check` awaits more submissions
  bool is_sandbox = false;                      // if so, it may start no sandbox of its own
  Error host_failure = Error::none;  // the last host_out_of_memory or internal in any answer
  bool ran_out_of_objects = false;   // whether any operation failed at `most_objects`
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

  /// Takes back what has been written since `start`, because of `error`.
  void abandon_answer(std::size_t start, Error error);

  void begin_result() { answer_paid_to_ = out.size(); }
  /// Holds an answer to the host's quotas and lets the host cancel. Call it after each item of a
  /// long answer and at the end of any but a scalar, with the bytes that are still `unwritten`.
  Error pay_for_answer(std::uint64_t unwritten = 0) {
    if (failed(check_response(unwritten))) return Error::too_large;
    const std::uint64_t end = out.size() + unwritten;
    if (end < answer_paid_to_ + free_answer_bytes) return Error::none;
    return runtime.meter.spend((end - std::exchange(answer_paid_to_, end)) /
                               bytes_per_unit_of_work);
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
    return pay_for_answer();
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

  /// Null if `pace` stops it.
  Analysis* analysis(Pace& pace);
  void forget_analysis() {
    if (analysis_) drop_analysis();
  }

  /// Sets `used[name]` for each name still needed. Gives a measure of the work that took.
  std::size_t mark_names(std::vector<bool>& used) const;

 private:
  /// An answer shorter than this costs no work, so a host can still ask for `stats` with none left.
  static constexpr std::uint64_t free_answer_bytes = 1024;

  void drop_analysis();

  std::unique_ptr<Analysis> analysis_;
  std::uint64_t response_room_ = Meter::unlimited;
  std::uint64_t answer_paid_to_ = 0;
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
