#include "textbook/layout.hpp"

#include <algorithm>
#include <tuple>

namespace hl::textbook {

Error Layout::arrange(const Heap& heap, Bytes start, Bytes header, const PerNode<Bytes>* placed) {
  if (start > max_bytes || header > max_bytes) return Error::too_large;
  base = end = start;
  address = size = PerNode<Bytes>(heap.objects.end(), 0);
  by_address.clear();
  for (Ref object = Ref::first; object < heap.objects.end(); ++object) {
    size[object] = heap.objects.size(object) + header;
    by_address.push_back(object);
  }
  if (placed != nullptr) {
    // An imported object may be empty, and then it shares its address with the next.
    std::ranges::sort(by_address, {}, [&](Ref object) {
      return std::tuple((*placed)[object], size[object], object);
    });
  }
  for (const Ref object : by_address) {
    address[object] = placed != nullptr ? (*placed)[object] : end;
    if (address[object] < end) return Error::invalid_setting;
    end = address[object] + size[object];
    if (address[object] > max_bytes || end > max_bytes) return Error::too_large;
  }
  return Error::none;
}

std::vector<Hole> Layout::holes(const PerNode<bool>& kept) const {
  std::vector<Hole> found;
  Bytes start = base;
  for (const Ref object : by_address) {
    if (!kept[object] || size[object] == 0) continue;  // an empty object parts no neighbours
    if (address[object] > start) found.push_back({start, address[object] - start});
    start = address[object] + size[object];
  }
  if (end > start) found.push_back({start, end - start});
  return found;
}

}  // namespace hl::textbook
