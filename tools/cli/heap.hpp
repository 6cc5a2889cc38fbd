#pragma once

#include <heaplab/heaplab.h>

#include <boost/json/value.hpp>
#include <functional>
#include <memory>
#include <string_view>

#include "input.hpp"

namespace heaplab_cli {

// A handle of the C ABI. Slow calls show a progress bar and stop on Ctrl-C. A request that the
// engine refuses whole throws Failure.
class Heap {
 public:
  // Receives one step of a lab, {"line", "result", ...}, which is valid only during the call.
  using StepVisitor = std::function<void(const boost::json::object&)>;

  Heap();

  // Answers one result for each operation.
  boost::json::array exec_json(const boost::json::array& operations);

  // Answers one step for each operation.
  boost::json::array exec_lab(const Input& lab);

  // Holds only one decoded step at a time, for labs of any length. `visit` must not use this heap.
  void exec_lab(const Input& lab, const StepVisitor& visit);

  // Whether Ctrl-C was pressed during the latest call.
  [[nodiscard]] bool interrupted() const { return interrupted_; }

 private:
  std::string_view call_with_progress(const std::function<const char*()>& call);

  std::unique_ptr<heaplab, decltype(&heaplab_free)> handle_;
  bool interrupted_ = false;
};

// Whether Ctrl-C stopped this step of a lab, or came before it.
bool was_interrupted(const boost::json::object& step);

}  // namespace heaplab_cli
