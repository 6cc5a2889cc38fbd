#pragma once

#include "gc/marks.hpp"
#include "heap/ephemerons.hpp"

namespace hl {

/// The ephemerons whose table or key is not yet marked.
///
/// The textbook method goes through every ephemeron again and again until no more values are
/// marked, which takes n passes for a chain of n. Here each one waits in a list kept for the object
/// that it lacks, and is looked at again only when that object is marked: three times at most.
class WaitingEphemerons {
 public:
  explicit WaitingEphemerons(const Marks& marks) : marks_(marks) {}

  /// After this, `begin` cannot fail for so many objects and pairs.
  void reserve(std::size_t objects, std::size_t pairs) {
    first_waiting_.reset(objects);
    next_waiting_.reset(pairs);
  }

  // These two call `ready(pair)` for each pair whose table and key are now both marked.

  template <class Ready>
  void begin(std::span<const Ephemeron> pairs, Ready&& ready) {
    pairs_ = pairs;
    first_waiting_.assign(marks_.end() - marks_.first(), none);
    next_waiting_.reset(pairs.size());
    for (std::uint32_t pair = 0; pair < pairs.size(); ++pair) examine(pair, ready);
  }

  template <class Ready>
  void wake(Ref just_marked, Ready&& ready) {
    for (std::uint32_t pair = first_waiting_for(just_marked); pair != none;) {
      examine(std::exchange(pair, next_waiting_[pair]), ready);
    }
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  std::uint32_t& first_waiting_for(Ref object) { return first_waiting_[object - marks_.first()]; }

  template <class Ready>
  void examine(std::uint32_t at, Ready&& ready) {
    const Ephemeron& pair = pairs_[at];
    const Ref lacking = marks_.is_live(pair.table) ? pair.key : pair.table;
    if (marks_.is_live(lacking)) return ready(pair);
    next_waiting_[at] = std::exchange(first_waiting_for(lacking), at);
  }

  const Marks& marks_;
  std::span<const Ephemeron> pairs_;
  Table<std::uint32_t> first_waiting_;  // by object
  Table<std::uint32_t> next_waiting_;   // by pair
};

}  // namespace hl
