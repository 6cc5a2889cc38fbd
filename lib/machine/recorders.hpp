#pragma once

#include "analysis/history.hpp"
#include "gc/runtime.hpp"
#include "machine/event_log.hpp"
#include "machine/timeline.hpp"

namespace hl {

/// What watches a heap when a program asks for it: `record` and `trace`.
class Recorders {
 public:
  explicit Recorders(Runtime& runtime)
      : history(runtime.heap),
        timeline(runtime.heap, runtime.settings),
        trace(runtime.heap, runtime.settings),
        observers_(runtime.heap.observers) {}

  History history;
  Timeline timeline;
  EventLog trace;

  bool is_recording() const { return recording_; }
  void set_recording(bool on) {
    recording_ = on;
    observers_.set(history, on);
    observers_.set(timeline, on);
  }

  /// Line 0 is anything outside a lab.
  void begin_line(std::uint32_t line) {
    if (!recording_) return;
    history.begin_step(line);
    timeline.begin_step(line);
  }

 private:
  Observers& observers_;
  bool recording_ = false;
};

}  // namespace hl
