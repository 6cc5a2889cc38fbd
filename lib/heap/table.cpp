#include "heap/table.hpp"

#include <boost/throw_exception.hpp>
#include <limits>
#include <new>

namespace hl {

void* reallocate(void* block, std::size_t count, std::size_t item_bytes) {
  const bool fits = count <= std::numeric_limits<std::size_t>::max() / item_bytes;
  void* moved = fits ? std::realloc(block, count * item_bytes) : nullptr;
  if (moved == nullptr) boost::throw_exception(std::bad_alloc());
  return moved;
}

}  // namespace hl
