#pragma once

#include <array>
#include <string_view>

#include "heap/observer.hpp"

namespace hl {

/// One step that a heap took, or that a textbook collector would take.
struct Event {
  // clang-format off
  enum class Kind : std::uint8_t {
    alloc, store, barrier, store_weak, store_value, store_ephemeron, pop_frame,
    begin, mark, clear_weak, candidate, remove_ephemeron, free, finalize, age, promote, end,
    folded,   // stands for more of the kind before it
    dropped,  // stands for everything after it
    // Only textbook collectors have these.
    skip, scan, keep, forward, update, move, copy, count, decrement, grey, black,
  };
  // clang-format on

  Kind kind;
  Collection collection{};  // the one under way
  Cause cause{};
  bool from_old = false;       // a minor's mark that starts at an old object
  bool for_finalizer = false;  // a mark made after the candidates were chosen
  Id object = 0;               // of a store, the new target
  Slot slot{};
  Content scalar = Ref::null;  // what store_value stored
  /// A size, an age, a count, a depth, the bytes in use, or the id that a store overwrote.
  std::uint64_t number = 0;
  /// The objects that a collection visited, or the setting that started it.
  std::uint64_t other = 0;

  bool is_store() const {
    return kind > Kind::alloc && kind < Kind::pop_frame && kind != Kind::barrier;
  }
};

constexpr std::string_view text(Event::Kind kind) {
  // clang-format off
  constexpr auto texts = std::to_array<std::string_view>({
    "alloc", "store", "barrier", "store_weak", "store_value", "store_ephemeron", "pop_frame",
    "begin", "mark", "clear_weak", "candidate", "remove_ephemeron", "free", "finalize", "age", "promote", "end",
    "folded", "dropped",
    "skip", "scan", "keep", "forward", "update", "move", "copy", "count", "decrement", "grey", "black"});
  // clang-format on
  static_assert(texts.size() == static_cast<std::size_t>(Event::Kind::black) + 1);
  return texts[static_cast<std::size_t>(kind)];
}

}  // namespace hl
