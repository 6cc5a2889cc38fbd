#pragma once

#include <array>
#include <functional>
#include <optional>

#include "textbook/references.hpp"

namespace hl::textbook {

enum class Action : std::uint8_t {
  mark,
  skip,
  scan,
  keep,
  free,
  forward,
  update,
  move,
  copy,
  count,
  decrement,
  grey,
  black,
  store,
  barrier,
};

constexpr std::string_view text(Action action) {
  constexpr std::array<std::string_view, 15> texts{
      "mark", "skip",  "scan",      "keep", "free",  "forward", "update", "move",
      "copy", "count", "decrement", "grey", "black", "store",   "barrier"};
  return texts.at(static_cast<std::size_t>(action));
}

/// One line of a collector's working.
struct Step {
  Action action;
  Slot object;          // of a store, the new target
  Reference through{};  // of a store, the field with its previous target
  std::optional<Bytes> address{};
  std::optional<Bytes> to{};
  std::optional<Bytes> scan{};  // at the copy being scanned
  std::optional<Bytes> free{};  // after this step
  std::optional<std::uint64_t> count{};
};

/// What every textbook collector runs with. If `pace` has an error afterwards, the collector
/// stopped early and its outcome means nothing.
struct Simulation {
  const References& references;
  Pace& pace;
  std::function<void(const Step&)> on_step{};

  Slot end() const { return references.end(); }
  void show(const Step& step) const {
    if (on_step && !failed(pace.error())) on_step(step);
  }

  /// The objects that pass `test`, in id order.
  template <class Test>
  std::vector<Slot> objects_where(Test&& test) const {
    std::vector<Slot> found;
    for (Slot object = Slot::first; object < end(); ++object) {
      if (test(object)) found.push_back(object);
    }
    return found;
  }
};

}  // namespace hl::textbook
