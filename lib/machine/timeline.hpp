#pragma once

#include <vector>

#include "gc/settings.hpp"
#include "heap/heap.hpp"

namespace hl {

/// The heap's size over time, in bounded memory. Time is counted in allocations.
class Timeline : public Observer {
 public:
  struct Point {
    std::uint64_t allocations;
    std::uint64_t line;
    Bytes young;
    Bytes old;
    Bytes limit;  // 0 for none
    // The collections since the point before, and the objects that they visited.
    std::uint64_t minors;
    std::uint64_t majors;
    std::uint64_t visited;

    Bytes used() const { return young + old; }
  };

  Timeline(const Heap& heap, const Settings& settings) : heap_(heap), settings_(settings) {}

  void restart();
  void begin_step(std::uint32_t line) { line_ = line; }

  /// Every change, or in a long run the extremes and the last point of each stretch of time.
  std::vector<Point> points() const;
  std::size_t size() const { return points_.size(); }
  bool is_thinned() const { return thinned_; }

  void allocated(Ref /*first*/, std::uint32_t /*count*/) noexcept override { sample(); }
  void limit_changed() noexcept override { sample(); }
  void collected(Collection kind, Cause cause, std::uint64_t visited) noexcept override;

 private:
  void sample() noexcept;

  const Heap& heap_;
  const Settings& settings_;
  std::vector<Point> points_;
  std::uint32_t line_ = 0;
  bool thinned_ = false;
};

}  // namespace hl
