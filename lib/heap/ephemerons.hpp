#pragma once

#include <map>
#include <span>
#include <vector>

#include "heap/types.hpp"
#include "support/table.hpp"

namespace hl {

/// An entry of a weak map. It keeps its value alive only while both its table and its key are.
struct Ephemeron {
  Ref table;
  Ref key;
  Ref value;

  Ref newest() const { return std::max({table, key, value}); }
};

/// Every ephemeron in a heap. Those made of old objects alone come first, and a minor collection
/// reads only the rest.
class Ephemerons {
 public:
  /// The ids of a table and a key.
  using Key = std::pair<Id, Id>;

  Ephemerons() = default;
  Ephemerons(const Ephemerons& other);
  Ephemerons& operator=(const Ephemerons&) = delete;

  bool empty() const { return pairs_.empty(); }
  std::span<const Ephemeron> all() const { return pairs_; }

  /// Includes every pair that mentions an object from `first` on, which is either the first object
  /// or the first young one.
  std::span<Ephemeron> mentioning(Ref first) {
    return std::span<Ephemeron>(pairs_).subspan(first == Ref::first ? 0 : old_pairs_);
  }
  std::size_t old_pairs() const { return old_pairs_; }

  Ref get(Key key) const;
  std::vector<Ephemeron> of_table(Id table, std::uint64_t most) const;  // by key

  /// A null value removes the pair. A failure changes nothing.
  void set(Key key, Ephemeron pair, Ref first_young);

  /// Removes those of `mentioning(first)` that pass `test`. Cannot fail.
  template <class Test>
  void remove_if(Ref first, Test&& test) {
    // Backwards, because `remove` fills the gap with later pairs.
    std::size_t at = pairs_.size();
    for (std::size_t left = mentioning(first).size(); left != 0; --left) {
      if (test(pairs_[--at])) remove(at);
    }
  }

  /// Call after a promotion, to spare later minors the pairs that are now all old.
  void set_aside_old(Ref first_young);

 private:
  using Index = std::map<Key, std::size_t>;

  void swap_pairs(std::size_t a, std::size_t b);
  std::size_t move_out_of_old(std::size_t at);
  void remove(std::size_t at);

  Table<Ephemeron> pairs_;
  Table<Index::iterator> entries_;  // each pair's, in `index_`
  Index index_;
  std::size_t old_pairs_ = 0;
};

}  // namespace hl
