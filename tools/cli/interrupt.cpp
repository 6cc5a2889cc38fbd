#include "interrupt.hpp"

namespace heaplab_cli {
namespace {

volatile std::sig_atomic_t interrupt_caught = 0;

void note_interrupt(int /*signal*/) { interrupt_caught = 1; }

}  // namespace

InterruptCatcher::InterruptCatcher(int signal) : signal_(signal) {
  interrupt_caught = 0;
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  sigemptyset(&action.sa_mask);
  sigaction(signal_, &action, &previous_);
}

InterruptCatcher::~InterruptCatcher() { sigaction(signal_, &previous_, nullptr); }

bool InterruptCatcher::caught() { return interrupt_caught != 0; }

}  // namespace heaplab_cli
