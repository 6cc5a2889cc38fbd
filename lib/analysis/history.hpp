#pragma once

#include <optional>
#include <string>
#include <vector>

#include "heap/heap.hpp"
#include "support/meter.hpp"

namespace hl {

/// The collection that freed an object.
struct Death {
  std::uint32_t line;
  Collection kind;
  Cause cause;
  std::uint64_t number;  // counting from 1
};

/// What each line of a lab did to the references, so that a report can point at lines.
class History : public Observer {
 public:
  explicit History(const Heap& heap) : heap_(heap) {}

  /// Forgets everything. Noting the end of every object would take as much memory as a loop of
  /// 10^10 has objects, so only the end of the one that `watched` gives is noted.
  void restart(std::function<Id()> watched);

  /// Line 0 is an operation outside any lab.
  void begin_step(std::uint32_t line) noexcept;

  void storing(const Slot& slot, Content previous, Content value) noexcept override;
  void popping_frame() noexcept override;
  void freeing(Collection kind, Cause cause, const Marks& marks) noexcept override;

  // These give 0 where the line is not known.
  std::uint32_t line_that_stored(const Slot& slot, Budget& budget) const;
  std::uint32_t line_that_allocated(Id id) const;

  /// For an object that is not reachable now: the line after which it never was again. 0 if it was
  /// not reachable after any line. Nothing if the record does not go back far enough.
  std::optional<std::uint32_t> line_that_dropped(Id id, Budget& budget) const;

  std::optional<Death> death_of(Id id) const { return id == dead_ ? death_ : std::nullopt; }

  void mark_names(std::vector<bool>& used) const;

 private:
  /// An object's id, or a scope with the top bit set.
  using Holder = std::uint64_t;
  static constexpr Holder scope_bit = Holder{1} << 63;

  struct Step {
    std::uint32_t line;
    Id last_id_before;
    std::size_t first_change;
  };
  /// With a `count` above 1, it stands for a run of a chain: the next holders and values too.
  struct Change {
    Holder holder;
    Id key;  // of an ephemeron, whose table is the holder
    Id previous;
    Id value;
    Name name;
    std::uint32_t count;
  };
  class Referrers;

  static Holder holder_of(const Slot& slot);
  void note(Change change);

  const Heap& heap_;
  std::function<Id()> watched_;
  Table<Step> steps_;
  Table<Change> changes_;
  bool from_the_start_ = false;
  bool lost_ = false;  // host memory ran out, so nothing here can be trusted
  std::uint64_t collections_ = 0;
  Id dead_ = 0;
  std::optional<Death> death_;
};

}  // namespace hl
