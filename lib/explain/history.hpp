#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/aliases.hpp"
#include "gc/meter.hpp"
#include "heap/heap.hpp"

namespace hl {

/// What each line of a lab did to the references, so that a report can point at lines.
class History : public Observer {
 public:
  struct Death {
    std::uint32_t line;
    Collection kind;
    Cause cause;
    std::uint64_t number;  // among all the collections recorded
  };

  History(const Heap& heap, const Aliases& aliases) : heap_(heap), aliases_(aliases) {}

  /// Forgets everything. Noting the end of every object would take as much memory as a loop of
  /// 10^10 has objects, so only that of `watched`, an id or a name, is noted.
  void restart(std::string watched);

  /// Line 0 is an operation outside any lab.
  void begin_step(std::uint32_t line) noexcept;

  void storing(Owner owner, Name name, Slot previous, Slot value) noexcept override;
  void popping_frame() noexcept override;
  void sweeping(Collection kind, Cause cause, const Marks& marks) noexcept override;

  // These give 0 where the line is not known.
  std::uint32_t line_that_stored(Owner owner, Name name, Pace& pace) const;
  std::uint32_t line_that_allocated(Id id) const;

  /// For an object that is not reachable now: the line after which it never was again. 0 if it was
  /// not reachable after any line. Nothing if the record does not go back far enough.
  std::optional<std::uint32_t> line_that_dropped(Id id, Pace& pace) const;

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
    Id previous;
    Id value;
    Name name;
    std::uint32_t count;
  };
  class Referrers;

  Holder holder_of(Owner owner) const;
  void note(Change change);

  const Heap& heap_;
  const Aliases& aliases_;
  std::string watched_;
  Table<Step> steps_;
  Table<Change> changes_;
  bool from_the_start_ = false;
  bool lost_ = false;  // host memory ran out, so nothing here can be trusted
  std::uint64_t collections_ = 0;
  Id dead_ = 0;
  std::optional<Death> death_;
};

}  // namespace hl
