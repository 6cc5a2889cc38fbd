#pragma once

#include <bit>
#include <cstdint>

#include "heap/types.hpp"
#include "support/table.hpp"

namespace hl {

/// One mark bit for each object that a collection considers: those from `first` to `end`.
///
/// The bits also say where survivors go. They slide down in order, so a survivor's new Ref is
/// `first` plus the number of marks before it, and no forwarding pointers are needed.
class Marks {
 public:
  /// After this, `reset` cannot fail for this many objects. It forgets the marks.
  void reserve(std::size_t objects) {
    marks_before_.reset(objects / word_bits + 1);
    words_.reset(objects / word_bits + 1);
  }

  void reset(Ref first, Ref end) {
    first_ = first;
    end_ = end;
    // A spare word lets `end` itself be looked up.
    const std::size_t words = (end - first) / word_bits + 1;
    marks_before_.reset(words);
    words_.reset(words);
    words_[0] = 0;  // a small nursery needs no more
    if (words > 1) words_.assign(words, 0);
  }

  /// Takes the marks alone, in the room that it has.
  void copy(const Marks& other) {
    reset(other.first_, other.end_);
    std::ranges::copy(other.words_, words_.begin());
  }

  Ref first() const { return first_; }
  Ref end() const { return end_; }

  /// Null and, in a minor collection, old objects are out of scope.
  bool in_scope(Ref ref) const { return ref >= first_; }

  bool contains(Ref ref) const { return (words_[word_of(ref)] & bit_of(ref)) != 0; }
  /// An object that is out of scope counts as marked.
  bool is_live(Ref ref) const { return !in_scope(ref) || contains(ref); }
  void insert(Ref ref) { words_[word_of(ref)] |= bit_of(ref); }

  /// `end` if everything is marked.
  Ref first_unmarked() const {
    std::uint32_t at = 0;
    while (words_[at] == ~Word{0}) ++at;
    return first_ + (at * word_bits + std::countr_one(words_[at]));
  }

  /// Visits the marked objects from `start` on, ascending.
  template <class Visit>
  void for_each_from(Ref start, Visit&& visit) const {
    Word skip = bit_of(start) - 1;
    for (std::uint32_t at = word_of(start); at < words_.size(); ++at, skip = 0) {
      const Ref base = first_ + at * word_bits;
      for (Word rest = words_[at] & ~skip; rest != 0; rest &= rest - 1) {
        visit(base + std::countr_zero(rest));
      }
    }
  }

  /// Call once marking is over, before `new_ref`.
  void count() {
    marks_before_[0] = 0;
    for (std::size_t at = 1; at < words_.size(); ++at) {
      marks_before_[at] = marks_before_[at - 1] + std::popcount(words_[at - 1]);
    }
  }

  Ref new_ref(Ref ref) const {
    const std::uint32_t at = word_of(ref);
    if (words_[at] == ~Word{0}) return first_ + (marks_before_[at] + (ref - first_) % word_bits);
    return first_ + (marks_before_[at] + std::popcount(words_[at] & (bit_of(ref) - 1)));
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::uint32_t word_bits = 64;

  std::uint32_t word_of(Ref ref) const { return (ref - first_) / word_bits; }
  Word bit_of(Ref ref) const { return Word{1} << ((ref - first_) % word_bits); }

  Ref first_ = Ref::first;
  Ref end_ = Ref::first;
  Table<Word> words_;
  Table<std::uint32_t> marks_before_;  // for each word, the marks in the words before it
};

}  // namespace hl
