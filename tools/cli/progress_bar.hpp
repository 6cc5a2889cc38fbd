#pragma once

#include <chrono>
#include <cstdint>

namespace heaplab_cli {

// A bar on standard error, if that is a terminal. It appears once the work has proved slow, and is
// erased on destruction.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void update(std::uint64_t done, std::uint64_t total) noexcept;

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point next_draw_;
};

}  // namespace heaplab_cli
