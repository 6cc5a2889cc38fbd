#pragma once

#include <deque>

#include "machine/aliases.hpp"
#include "support/columns.hpp"
#include "textbook/collectors.hpp"
#include "textbook/comparison.hpp"

namespace hl::textbook {

/// A simulation in words: a sentence for each step, and the table that a student would fill in.
class Working {
 public:
  static constexpr std::size_t most_rows = 500;

  Working(const Heap& heap, const Aliases& aliases, const Request& request);

  std::string sentence(const Event& step, const Addresses& at) const;

  /// False if the table is full, and the step was only counted.
  bool add(const Event& step, const Addresses& at);
  std::uint64_t steps_left_out() const { return left_out_; }

  /// The table, followed by the outcome.
  std::string text(const Rearrangement& outcome) const;
  std::string text(const Counting& outcome) const;
  std::string text(const Incremental& outcome) const;

 private:
  std::string show(Id object) const;
  std::string show(Ref object) const { return show(heap_.objects.id(object)); }
  std::string show(const Slot& slot) const;
  std::string show_all(std::span<const Ref> objects) const;
  std::string_view why_freed() const;
  std::string table() const;

  const Heap& heap_;
  const Aliases& aliases_;
  Algorithm algorithm_;
  const Request& request_;
  bool has_queue_;
  std::deque<Id> queue_;
  std::vector<Row> rows_;
  std::uint64_t left_out_ = 0;
};

std::string comparison_text(std::span<const Score> scores);

}  // namespace hl::textbook
