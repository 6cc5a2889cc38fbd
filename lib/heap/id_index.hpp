#pragma once

#include <span>

#include "heap/header.hpp"
#include "heap/table.hpp"

namespace hl {

/// Finds the slot of an id. Slots are in id order, so this only shortens a binary search, and
/// collections need not keep it up to date.
class IdIndex {
 public:
  /// `headers` is indexed by slot. Slot::null if no object has the id.
  Slot find(std::span<const Header> headers, Id id) {
    // Right for every object with no gap in the ids after it, or none before it.
    const Id back = headers.back().id - id;
    const std::size_t last = headers.size() - 1;
    if (back < last && headers[last - back].id == id) return slot_at(last - back);
    if (id <= last && headers[id].id == id) return slot_at(id);
    return search(headers, id);
  }

  void objects_moved_from(Slot slot) { covered_ = std::min(covered_, index(slot)); }

 private:
  static Slot slot_at(std::size_t at) { return Slot{static_cast<std::uint32_t>(at)}; }

  Slot search(std::span<const Header> headers, Id id);
  void rebuild(std::span<const Header> headers);

  Table<std::uint32_t> bucket_starts_;  // the first slot whose `id >> shift_` is at least the index
  unsigned shift_ = 0;
  std::uint32_t covered_ = 0;  // the buckets are right for the slots below this
  std::size_t long_searches_ = 0;
};

}  // namespace hl
