#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "descriptor.hpp"

namespace heaplab_cli {

// Runs a program under a forked process of its own, the supervisor, which afterwards kills the
// program and all that it started. A second process is needed because:
// - Whatever descends from it belongs to the program. This process's other children, which it can
//   inherit from a shell, are never touched.
// - It sees its socket close when this process dies, even of SIGKILL, and cleans up then too.
class Supervisor {
 public:
  // Throws std::system_error if the program cannot be started.
  explicit Supervisor(std::vector<std::string> command);
  ~Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  // Gives the program a moment to end by itself, then kills what is left. Returns its exit status,
  // or the negative of the signal that it died of.
  int finish(std::chrono::milliseconds patience) noexcept;

  // Non-blocking pipes to the program's standard input, output and error, in that order.
  std::array<Descriptor, 3> pipes;

 private:
  Descriptor socket_;
  pid_t supervisor_ = 0;
  pid_t program_ = 0;
  std::optional<int> status_;
};

}  // namespace heaplab_cli
