#pragma once

#include <algorithm>

#include "gc/collector.hpp"

namespace hl {

/// Objects that lie side by side.
struct Run {
  Ref first;
  std::uint32_t count;
};

/// Allocates, and decides when to collect.
class Allocator {
 public:
  Allocator(Heap& heap, Collector& collector, const Settings& settings, Meter& meter)
      : heap_(heap), collector_(collector), settings_(settings), meter_(meter) {}

  Result<Ref> allocate(Bytes size) {
    if (const Error error = make_room(size); failed(error)) return error;
    const Result<Run> run = take(1, size);
    if (failed(run)) return run.error;
    return run.value.first;
  }

  /// Runs the collections that allocating one object triggers. Objects may move.
  Error make_room(Bytes size) {
    if (settings_.limit && size > *settings_.limit) return Error::out_of_memory;
    if (meter_.work_left == 0) return Error::too_large;

    if (allocations_until_major() == 0) {
      if (const Error error = collector_.major(Cause::rate); failed(error)) return error;
    }
    if (over_limit(size) && settings_.minor_first) {
      if (const Error error = collector_.minor(Cause::pressure); failed(error)) return error;
    }
    if (over_limit(size)) {
      if (const Error error = collector_.major(Cause::pressure); failed(error)) return error;
    }
    return over_limit(size) ? Error::out_of_memory : Error::none;
  }

  /// After `make_room`: allocates at least one object and up to `wanted`, stopping before any that
  /// would trigger a collection. A real allocator does the same when it bumps a pointer through a
  /// buffer, and checks its policy only when the buffer is used up.
  Result<Run> take(std::uint64_t wanted, Bytes size) {
    if (heap_.observers.want_every_step()) wanted = 1;
    const std::uint32_t present = std::min(heap_.objects.count(), settings_.most_objects);
    const Bytes headroom = settings_.limit.value_or(max_bytes) - heap_.used_bytes;
    const std::uint64_t places = std::min(settings_.most_objects - present, Meter::stretch);
    const std::uint64_t permitted = std::min(places, meter_.work_left);
    const std::uint64_t before_collection = std::min(headroom / size, allocations_until_major());
    const auto count = static_cast<std::uint32_t>(std::min({wanted, permitted, before_collection}));
    if (count == 0) return Error::too_large;
    if (const Error error = meter_.spend(count); failed(error)) return error;

    collector_.prepare_for(count);
    const Ref first = heap_.objects.append(count, size);
    heap_.used_bytes += count * size;
    heap_.observers.tell(&Observer::allocated, first, count);
    return Run{first, count};
  }

 private:
  bool over_limit(Bytes size) const {
    return settings_.limit && heap_.used_bytes + size > *settings_.limit;
  }

  std::uint64_t allocations_until_major() const {
    if (!settings_.collect_every) return Meter::unlimited;
    const std::uint64_t every = *settings_.collect_every;
    return every - std::min(every, collector_.allocations_since_major());
  }

  Heap& heap_;
  Collector& collector_;
  const Settings& settings_;
  Meter& meter_;
};

}  // namespace hl
