#pragma once

#include <heaplab/heaplab.h>

#include <boost/json/value.hpp>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "answer.hpp"
#include "input.hpp"
#include "snapshot_file.hpp"

namespace heaplab_cli {

// A handle of the C ABI. Slow calls show a progress bar and stop on Ctrl-C. A request that the
// engine refuses whole throws Failure.
class Heap {
 public:
  // What to tell the user about an error, by its code.
  using Messages = std::map<std::string, std::string>;

  Heap();

  // The result of one operation. An error throws Failure, and Ctrl-C throws Interruption.
  boost::json::value call(const boost::json::array& operation, const Messages& messages = {});

  // Prints that result as it is, or only its "text".
  void print_answer(const boost::json::array& operation, bool as_json, const Messages& messages);

  // Runs a lab with the options of `heaplab_run_lab`. Returns the JSON array that the engine
  // answers, which is valid until the next call.
  std::string_view run_lab(const Input& lab, const boost::json::object& options);

  // Runs a lab for its effect on the heap. Ctrl-C throws Interruption.
  void run_quietly(const Input& lab, boost::json::object options = {});

  // Why the engine cannot read a lab, in one line. Empty if it can. Nothing is run.
  std::string why_unreadable(const Input& lab);

  // Throws as `call` does.
  void import(const char* format, const SnapshotFile& file);

  // Whether Ctrl-C was pressed during the latest call.
  [[nodiscard]] bool interrupted() const { return interrupted_; }

 private:
  // These answers are valid until the next call.
  std::string_view answer_to_lab(const Input& lab, const boost::json::object& options);
  std::string_view call_for_text(const boost::json::array& operation, const Messages& messages);
  std::string_view call_with_progress(const std::function<const char*()>& call,
                                      const SnapshotFile* being_read = nullptr);

  std::unique_ptr<heaplab, decltype(&heaplab_free)> handle_;
  bool interrupted_ = false;
};

}  // namespace heaplab_cli
