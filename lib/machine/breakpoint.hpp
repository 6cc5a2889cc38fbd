#pragma once

#include "heap/observer.hpp"
#include "support/meter.hpp"

namespace hl {

/// Interrupts a line as its nth collection starts, which leaves the heap as that collection saw it.
class Breakpoint : public Observer {
 public:
  Breakpoint(Meter& meter, std::uint64_t collection) : meter_(meter), left_(collection) {}

  bool wants_every_step() const noexcept override { return true; }
  void collecting(Collection /*kind*/, Cause /*cause*/) noexcept override {
    if (--left_ == 0) meter_.cancel();
  }

 private:
  Meter& meter_;
  std::uint64_t left_;
};

}  // namespace hl
