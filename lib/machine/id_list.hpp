#pragma once

#include <span>

#include "heap/types.hpp"
#include "support/table.hpp"

namespace hl {

/// Ids in any order. Consecutive ones are kept as a range, so a list of millions is usually tiny.
class IdList {
 public:
  struct Range {
    Id first;
    Id last;
  };

  void add(Id id) {
    if (ranges_.empty() || ranges_.back().last + 1 != id) ranges_.push_back({id, id});
    ranges_.back().last = id;
  }

  std::span<const Range> ranges() const { return ranges_; }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const auto [first, last] : ranges_) {
      for (Id id = first; id <= last; ++id) visit(id);
    }
  }

 private:
  Table<Range> ranges_;
};

}  // namespace hl
