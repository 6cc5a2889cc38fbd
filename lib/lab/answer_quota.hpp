#pragma once

#include <utility>

#include "support/meter.hpp"

namespace hl {

/// Holds answers to the host's quotas: on the size of a response, and on work, which writing is.
/// Every size here is that of the whole response so far.
class AnswerQuota {
 public:
  explicit AnswerQuota(Meter& meter) : meter_(meter) {}

  std::uint64_t most_bytes = Meter::unlimited;

  void begin_response() {
    room_ = most_bytes;
    overflows_ = 0;
  }
  void begin_result(std::uint64_t size) {
    paid_to_ = size;
    error_ = Error::none;
  }

  bool fits(std::uint64_t size) const { return size <= room_; }

  /// A result's first error stands.
  Error pay(std::uint64_t size) {
    if (!fits(size) && !failed(error_)) error_ = Error::too_large;
    if (failed(error_) || size < paid_to_ + free_bytes) return error_;
    return error_ = meter_.spend((size - std::exchange(paid_to_, size)) / bytes_per_unit_of_work);
  }

  /// For writing that is paid for already, but takes long.
  void report_progress() { meter_.report(); }

  /// A result that is thrown away took time too. After a few, the response counts as full.
  void note_abandoned(std::uint64_t size) {
    constexpr unsigned most_overflows = 16;
    if (!fits(size) && ++overflows_ == most_overflows) room_ = 0;
  }

 private:
  /// A result shorter than this costs no work, so a host can still ask for `stats` with none left.
  static constexpr std::uint64_t free_bytes = 1024;

  Meter& meter_;
  std::uint64_t room_ = Meter::unlimited;
  std::uint64_t paid_to_ = 0;
  Error error_ = Error::none;
  unsigned overflows_ = 0;
};

}  // namespace hl
