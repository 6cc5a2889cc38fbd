#pragma once

#include <heaplab/heaplab.h>

#include <boost/json/value.hpp>
#include <functional>
#include <map>
#include <memory>
#include <string_view>

#include "input.hpp"
#include "snapshot_file.hpp"

namespace heaplab_cli {

// A handle of the C ABI. Slow calls show a progress bar and stop on Ctrl-C. A request that the
// engine refuses whole throws Failure.
class Heap {
 public:
  // Receives one step of a lab, {"line", "result", ...}, which is valid only during the call.
  using StepVisitor = std::function<void(const boost::json::object&)>;

  Heap();

  // Answers one step for each operation.
  boost::json::array exec_lab(const Input& lab);

  // Holds only one decoded step at a time, for labs of any length. `visit` must not use this heap.
  void exec_lab(const Input& lab, const StepVisitor& visit);

  // What to tell the user about an error, by its code.
  using Messages = std::map<std::string, std::string>;

  // The result of one operation. An error throws Failure, and Ctrl-C throws Interruption.
  boost::json::value call(const boost::json::array& operation, const Messages& messages = {});

  // Prints that result as it is, or only its "text".
  void print_answer(const boost::json::array& operation, bool as_json, const Messages& messages);

  // The JSON array of a lab's results, valid until the next call. The rest is as for `record`.
  std::string_view results_of(const Input& lab, bool recording = false,
                              boost::json::object options = {});

  // Runs a lab for its effect on the heap. Ctrl-C throws Interruption.
  void run_quietly(const Input& lab, bool recording = false,
                   const boost::json::object& options = {});

  // Runs a lab, and answers in one line why it was refused. Empty if it was not.
  std::string fault_in(const Input& lab);

  // Throws as `call` does.
  void import(const char* format, const SnapshotFile& file);

  // Whether Ctrl-C was pressed during the latest call.
  [[nodiscard]] bool interrupted() const { return interrupted_; }

 private:
  // These answers are valid until the next call.
  std::string_view exec_json(const boost::json::array& operations);
  std::string_view exec_lab_for_text(const Input& lab);
  std::string_view call_for_text(const boost::json::array& operation, const Messages& messages);
  std::string_view call_with_progress(const std::function<const char*()>& call,
                                      const SnapshotFile* being_read = nullptr);

  std::unique_ptr<heaplab, decltype(&heaplab_free)> handle_;
  bool interrupted_ = false;
};

// Whether Ctrl-C stopped this step of a lab, or came before it.
bool was_interrupted(const boost::json::object& step);

}  // namespace heaplab_cli
