#pragma once

#include <csignal>

namespace heaplab_cli {

// While one lives, Ctrl-C is only noted, and blocking reads fail with EINTR. At other times it ends
// the process as usual, so a subcommand that never asks about it can still be stopped.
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

// While one lives, the signals that ask the process to end have to wait, so that it can tidy up.
// They take effect when it is destroyed.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // Throws Interruption if one is waiting. For Ctrl-C, that is all the effect it has.
  void throw_if_any_came() const;

 private:
  sigset_t held_{};
  sigset_t previous_{};
};

}  // namespace heaplab_cli
