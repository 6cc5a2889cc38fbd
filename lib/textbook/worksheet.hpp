#pragma once

#include <deque>

#include "formats/aliases.hpp"
#include "textbook/columns.hpp"
#include "textbook/counting.hpp"
#include "textbook/request.hpp"

namespace hl::textbook {

/// A simulation in words: a sentence for each step, and the table that a student would fill in.
class Worksheet {
 public:
  static constexpr std::size_t most_rows = 500;

  Worksheet(const Heap& heap, const Aliases& aliases, Algorithm algorithm, const Request& request);

  std::string sentence(const Step& step) const;

  /// False if the table is full, and the step was only counted.
  bool add(const Step& step);
  std::uint64_t steps_left_out() const { return left_out_; }

  /// The table, followed by the outcome.
  std::string text(const Rearrangement& outcome) const;
  std::string text(const Counting& outcome) const;
  std::string text(const Incremental& outcome) const;

 private:
  std::string show(Slot object) const;
  std::string show(const Reference& reference) const;
  std::string show_all(std::span<const Slot> objects) const;
  std::string_view why_freed() const;
  std::string working() const;

  const Heap& heap_;
  const Aliases& aliases_;
  Algorithm algorithm_;
  const Request& request_;
  bool has_queue_;
  std::deque<Slot> queue_;
  std::vector<Row> rows_;
  std::uint64_t left_out_ = 0;
};

}  // namespace hl::textbook
