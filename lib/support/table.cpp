#include "support/table.hpp"

#include <boost/throw_exception.hpp>
#include <cstdint>
#include <limits>
#include <new>

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace hl {

namespace {

/// Large pages halve the cost of filling a big table and of jumping about in it. It is only a hint.
void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t worthwhile = std::size_t{4} << 20;
  if (bytes < worthwhile) return;
  // The hint covers the block's whole mapping. Splitting that would stop realloc from remapping it.
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(block) % sysconf(_SC_PAGESIZE);
  madvise(static_cast<char*>(block) - into_page, into_page + malloc_usable_size(block),
          MADV_HUGEPAGE);
#endif
}

}  // namespace

void* reallocate(void* block, std::size_t count, std::size_t item_bytes) {
  const bool fits = count <= std::numeric_limits<std::size_t>::max() / item_bytes;
  void* moved = fits ? std::realloc(block, count * item_bytes) : nullptr;
  if (moved == nullptr) boost::throw_exception(std::bad_alloc());
  prefer_large_pages(moved, count * item_bytes);
  return moved;
}

}  // namespace hl
