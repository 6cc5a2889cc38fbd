#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "interrupt.hpp"
#include "supervisor.hpp"

namespace heaplab_cli {

// A child process, run without a shell and connected by pipes. Destroying this kills the process
// and its descendants. A signal that would end the command meanwhile, Ctrl-C included, throws
// Interruption, and is delivered only after they have been killed.
class Child {
 public:
  using Clock = std::chrono::steady_clock;

  // Throws std::system_error if the program cannot be started.
  explicit Child(std::vector<std::string> command);

  // Sends all its input, and gathers its output until that closes (true) or the deadline passes.
  // `deadline` is called again after each read, so the caller can extend it.
  bool converse(std::string_view input, const std::function<Clock::time_point()>& deadline);

  // Gives the program a moment to end by itself, then ends it. Returns its exit status, or the
  // negative of the signal that it died of.
  int finish(std::chrono::milliseconds patience);

  std::string output;
  std::string errors;  // only the end of a long text

 private:
  HeldSignals signals_;  // declared first, so that it is destroyed last
  Supervisor supervisor_;
};

}  // namespace heaplab_cli
