#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "interrupt.hpp"
#include "supervisor.hpp"

namespace heaplab_cli {

// Another program, run without a shell and spoken to through pipes. When this ends, so do that
// program and all that it started. A signal that would end the command meanwhile, Ctrl-C included,
// throws Interruption, and takes effect once they have gone.
class Child {
 public:
  using Clock = std::chrono::steady_clock;

  // Throws std::system_error if the program cannot be started.
  explicit Child(std::vector<std::string> command);

  // Sends all its input, and gathers its output until that closes (true) or the deadline passes.
  // The deadline is asked for again after each piece.
  bool converse(std::string_view input, const std::function<Clock::time_point()>& deadline);

  // Gives the program a moment to end by itself, then ends it. Answers its exit status, or the
  // negative of the signal that it died of.
  int finish(std::chrono::milliseconds patience);

  std::string output;
  std::string errors;  // only the end of a long text

 private:
  HeldSignals signals_;  // first, so that it is released last
  Supervisor supervisor_;
};

}  // namespace heaplab_cli
