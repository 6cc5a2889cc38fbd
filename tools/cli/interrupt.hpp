#pragma once

#include <csignal>

namespace heaplab_cli {

// While one exists, Ctrl-C only sets a flag, and blocking calls fail with EINTR. At other times it
// ends the process as usual, so a subcommand that never checks the flag can still be stopped.
class InterruptCatcher {
 public:
  InterruptCatcher();
  ~InterruptCatcher();
  InterruptCatcher(const InterruptCatcher&) = delete;
  InterruptCatcher& operator=(const InterruptCatcher&) = delete;

  // Whether Ctrl-C was pressed since the latest catcher was made.
  static bool caught();

 private:
  struct sigaction previous_{};
};

// While one exists, the signals that would end the process are blocked, so that it can clean up.
// They are delivered when it is destroyed.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // Throws Interruption if one is pending. A pending Ctrl-C is consumed, and never delivered.
  void throw_if_any_came() const;

 private:
  sigset_t held_{};
  sigset_t previous_{};
};

}  // namespace heaplab_cli
