#pragma once

#include <span>

#include "heap/header.hpp"
#include "support/table.hpp"

namespace hl {

/// Finds the object with an id. They are in id order, so this only shortens a binary search, and
/// collections need not keep it up to date.
class IdIndex {
 public:
  /// `headers` is indexed by Ref. Ref::null if no object has the id.
  Ref find(std::span<const Header> headers, Id id) {
    // Ids are consecutive until objects are freed, so first guess by counting from either end.
    const Id back = headers.back().id - id;
    const std::size_t last = headers.size() - 1;
    if (back < last && headers[last - back].id == id) return ref_at(last - back);
    if (id <= last && headers[id].id == id) return ref_at(id);
    return search(headers, id);
  }

  void objects_moved_from(Ref ref) { covered_ = std::min(covered_, index(ref)); }

 private:
  static Ref ref_at(std::size_t at) { return Ref{static_cast<std::uint32_t>(at)}; }

  Ref search(std::span<const Header> headers, Id id);
  void rebuild(std::span<const Header> headers);

  Table<std::uint32_t>
      bucket_starts_;  // the first object whose `id >> shift_` is at least the index
  unsigned shift_ = 0;
  std::uint32_t covered_ = 0;  // the buckets are right for the objects below this
  std::size_t long_searches_ = 0;
};

}  // namespace hl
