#pragma once

#include "formats/slots.hpp"
#include "heap/observer.hpp"

namespace hl {

/// One step that a heap took.
struct Event {
  enum class Kind : std::uint8_t {
    alloc,
    store,
    barrier,
    pop_frame,
    begin,
    mark,
    candidate,
    free,
    finalize,
    age,
    promote,
    end,
    folded,   // more of the kind before it
    dropped,  // everything after it
  };

  Kind kind;
  Collection collection{};  // the one under way
  Cause cause{};
  bool from_old = false;       // a minor's mark that starts at an old object
  bool for_finalizer = false;  // a mark made after the candidates were chosen
  Id object = 0;               // or the value stored
  Holding slot{};
  std::uint64_t number =
      0;  // a size, an age, a count, a depth, the bytes in use, or a previous value
  std::uint64_t other = 0;  // the objects visited, or the setting that started a collection
};

}  // namespace hl
