#pragma once

#include <csignal>

namespace heaplab_cli {

// While one lives, Ctrl-C is only noted, and blocking reads fail with EINTR. At other times it ends
// the process as usual, so a subcommand that never asks about it can still be stopped.
class InterruptCatcher {
 public:
  explicit InterruptCatcher(int signal = SIGINT);
  ~InterruptCatcher();
  InterruptCatcher(const InterruptCatcher&) = delete;
  InterruptCatcher& operator=(const InterruptCatcher&) = delete;

  // Whether Ctrl-C was pressed since the latest catcher was made.
  static bool caught();

 private:
  int signal_;
  struct sigaction previous_{};
};

}  // namespace heaplab_cli
