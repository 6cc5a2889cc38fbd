#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>

#include "support/error.hpp"

namespace hl {

/// Reading or writing this much text counts as visiting one object.
inline constexpr std::uint64_t bytes_per_unit_of_work = 64;

/// Counts work, to enforce the host's quota and to let the host watch and cancel. It counts objects
/// and reads no clock, so a quota stops a lab at the same point on every machine.
class Meter {
 public:
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  /// Long loops stop at least this often to call `spend`.
  static constexpr std::uint32_t stretch = 1U << 16;

  explicit Meter(std::uint64_t quota = unlimited) : work_left(quota) {}

  std::uint64_t work_left;
  std::uint64_t loop_rounds_done = 0;  // of the running `chain` or `churn`
  std::int64_t work_between_reports = std::int64_t{4} * stretch;
  std::function<bool()> should_cancel;
  bool cancelled = false;  // stays set for the rest of the request

  Error spend(std::uint64_t work) {
    if (work > work_left) [[unlikely]] {
      work_left = 0;
      return Error::too_large;
    }
    if (failed(tick(work))) return Error::interrupted;
    work_left -= work;
    return Error::none;
  }

  /// For effort that takes time but does not count against the quota.
  Error tick(std::uint64_t effort) {
    since_report_ += static_cast<std::int64_t>(effort);
    if (since_report_ < work_between_reports) [[likely]] {
      return Error::none;
    }
    report();
    return cancelled ? Error::interrupted : Error::none;
  }

  void report() {
    since_report_ = 0;
    if (!cancelled && should_cancel && should_cancel()) cancelled = true;
  }

  /// Makes the next `spend` or `tick` fail.
  void cancel() {
    cancelled = true;
    since_report_ = work_between_reports;
  }

  /// For work that is already done.
  void charge(std::uint64_t work) { work_left -= std::min(work, work_left); }

 private:
  std::int64_t since_report_ = 0;
};

/// A meter that keeps its first error, for long work made of many loops. Each loop asks `stop`,
/// and whoever began the work checks `error` once, at the end.
class Budget {
 public:
  explicit Budget(Meter& meter) : meter_(meter) {}

  bool stop(std::uint64_t work = 1) {
    if (!failed(error_)) error_ = meter_.spend(work);
    return failed(error_);
  }
  /// Stops the work, unless an earlier error has.
  void fail(Error error) {
    if (!failed(error_)) error_ = error;
  }
  Error error() const { return error_; }
  Meter& meter() { return meter_; }

 private:
  Meter& meter_;
  Error error_ = Error::none;
};

}  // namespace hl
