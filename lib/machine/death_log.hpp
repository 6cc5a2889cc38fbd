#pragma once

#include "analysis/history.hpp"
#include "gc/collector.hpp"

namespace hl {

/// Which collection freed each object, so that a lab's error can say so. Its memory is bounded: it
/// forgets the oldest deaths, and for most objects that a long loop both makes and frees, it notes
/// only the line.
class DeathLog : public Observer {
 public:
  DeathLog(const Heap& heap, const Collector& collector) : heap_(heap), collector_(collector) {}

  void begin_line(std::uint32_t line) noexcept;
  void end_line() noexcept;
  void freeing(Collection kind, Cause cause, const Marks& marks) noexcept override;

  /// For an object that has been freed. A `number` of 0 means that only the line is known.
  std::optional<Death> death_of(Id id) const;

 private:
  struct Entry {
    Id first;
    Id last;
    Death death;
  };

  void add(const Entry& entry) noexcept;

  const Heap& heap_;
  const Collector& collector_;
  Table<Entry> entries_;
  std::uint32_t line_ = 0;
  Id last_id_before_ = 0;
  std::uint64_t collections_ = 0;  // of this line
  std::uint64_t last_seen_ = 0;    // the number of the last collection that it was told of
};

}  // namespace hl
