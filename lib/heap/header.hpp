#pragma once

#include "heap/types.hpp"

namespace hl {

/// What every object has besides its fields.
struct Header {
  Id id;
  Bytes size : 56;
  std::uint64_t age : 8;  // the minor collections survived; meaningless once the object is old
};

}  // namespace hl
