#include "interrupt.hpp"

#include <array>

#include "failure.hpp"

namespace heaplab_cli {
namespace {

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

volatile std::sig_atomic_t interrupt_caught = 0;

void note_interrupt(int /*signal*/) { interrupt_caught = 1; }

}  // namespace

InterruptCatcher::InterruptCatcher() {
  interrupt_caught = 0;
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, &previous_);
}

InterruptCatcher::~InterruptCatcher() { sigaction(SIGINT, &previous_, nullptr); }

bool InterruptCatcher::caught() { return interrupt_caught != 0; }

HeldSignals::HeldSignals() {
  sigemptyset(&held_);
  for (const int signal : ending_signals) {
    // A signal that is ignored, as under nohup, stays ignored. Ctrl-C is always noticed.
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN || signal == SIGINT) sigaddset(&held_, signal);
  }
  sigprocmask(SIG_BLOCK, &held_, &previous_);
}

HeldSignals::~HeldSignals() { sigprocmask(SIG_SETMASK, &previous_, nullptr); }

void HeldSignals::throw_if_any_came() const {
  sigset_t waiting;
  sigpending(&waiting);
  for (int signal : ending_signals) {
    if (sigismember(&held_, signal) == 0 || sigismember(&waiting, signal) == 0) continue;
    if (signal == SIGINT) {
      sigemptyset(&waiting);
      sigaddset(&waiting, SIGINT);
      sigwait(&waiting, &signal);
    }
    throw Interruption();
  }
}

}  // namespace heaplab_cli
