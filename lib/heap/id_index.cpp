#include "heap/id_index.hpp"

#include <algorithm>
#include <bit>

namespace hl {

namespace {

constexpr std::size_t short_search = 64;  // objects
constexpr std::size_t objects_per_bucket = 4;
constexpr std::size_t objects_rebuilt_per_search = 64;

}  // namespace

Ref IdIndex::search(std::span<const Header> headers, Id id) {
  std::size_t begin = std::max(covered_, 1U);
  std::size_t end = headers.size();
  if (id <= headers[begin - 1].id) {
    if (id == 0) return Ref::null;
    begin = bucket_starts_[id >> shift_];
    end = std::min(bucket_starts_[(id >> shift_) + 1], covered_);
  } else if (end - begin > short_search &&
             ++long_searches_ > headers.size() / objects_rebuilt_per_search) {
    // The long searches have by now cost as much as a rebuild does.
    rebuild(headers);
    return search(headers, id);
  }
  const auto range = headers.subspan(begin, end - begin);
  const auto found = std::ranges::lower_bound(range, id, {}, &Header::id);
  if (found == range.end() || found->id != id) return Ref::null;
  return ref_at(begin + (found - range.begin()));
}

void IdIndex::rebuild(std::span<const Header> headers) {
  const auto end = static_cast<std::uint32_t>(headers.size());
  covered_ = 0;
  shift_ = std::bit_width(headers.back().id / (end / objects_per_bucket + 1));
  bucket_starts_.assign((headers.back().id >> shift_) + 2, end);
  std::size_t bucket = 0;
  for (std::uint32_t ref = 1; ref < end; ++ref) {
    while (bucket <= headers[ref].id >> shift_) bucket_starts_[bucket++] = ref;
  }
  covered_ = end;
  long_searches_ = 0;
}

}  // namespace hl
