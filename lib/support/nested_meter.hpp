#pragma once

#include <utility>

#include "support/meter.hpp"

namespace hl {

/// While this lives, the work that `inner` counts also comes out of the quota behind `outer`, and
/// the host can watch and cancel it. It is for work done on another heap, such as a copy. If it is
/// the outer quota or the host that stops the work, `outer` has the error afterwards.
class NestedMeter {
 public:
  NestedMeter(Meter& inner, Budget& outer)
      : inner_(inner),
        outer_(outer),
        should_cancel_(std::exchange(inner.should_cancel, [this] { return report(); })) {
    // One unit more than `outer` can pay, so that running out here is an error there.
    const std::uint64_t outer_left = failed(outer.error()) ? 0 : outer.meter().work_left;
    if (inner.work_left > outer_left) withheld_ = inner.work_left - outer_left - 1;
    inner.work_left -= withheld_;
    paid_down_to_ = inner.work_left;
    inner.work_between_reports = outer.meter().work_between_reports;
  }
  NestedMeter(const NestedMeter&) = delete;
  NestedMeter& operator=(const NestedMeter&) = delete;
  ~NestedMeter() {
    pay();
    inner_.work_left += withheld_;
    inner_.should_cancel = std::move(should_cancel_);
  }

 private:
  bool pay() {
    return outer_.stop(std::exchange(paid_down_to_, inner_.work_left) - inner_.work_left);
  }

  bool report() {
    outer_.meter().report();
    if (outer_.meter().cancelled) outer_.fail(Error::interrupted);
    return pay();
  }

  Meter& inner_;
  Budget& outer_;
  std::function<bool()> should_cancel_;
  std::uint64_t withheld_ = 0;
  std::uint64_t paid_down_to_ = 0;
};

}  // namespace hl
