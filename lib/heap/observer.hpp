#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "heap/place.hpp"

namespace hl {

enum class Collection : std::uint8_t { minor, major };
enum class Cause : std::uint8_t { requested, pressure, rate };

constexpr std::string_view text(Collection kind) {
  return kind == Collection::minor ? "minor" : "major";
}
constexpr std::string_view text(Cause cause) {
  constexpr std::array<std::string_view, 3> texts{"explicit", "pressure", "rate"};
  return texts.at(static_cast<std::size_t>(cause));
}

class Marks;

/// Is told what happens to a heap. It is called in the middle of changes, so it must neither throw
/// nor change the heap.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The place still holds its previous value.
  virtual void storing(Place /*place*/, Slot /*value*/) noexcept {}
  virtual void popping_frame() noexcept {}
  /// The collection is now certain to happen. What is not marked is about to be freed.
  virtual void sweeping(Collection /*kind*/, Cause /*cause*/, const Marks& /*marks*/) noexcept {}
  virtual void collected(Collection /*kind*/, Cause /*cause*/, std::uint64_t /*visited*/) noexcept {
  }
};

/// A heap's observers. Usually there are none, which costs one test.
class Observers {
 public:
  Observers() = default;
  /// A copy of a heap is for trying things out, unwatched.
  Observers(const Observers& /*other*/) {}
  Observers& operator=(const Observers&) = delete;

  void set(Observer& observer, bool watching) {
    count_ = std::remove(all_.begin(), all_.begin() + count_, &observer) - all_.begin();
    if (watching) all_.at(count_++) = &observer;
  }

  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*news)(Parameters...) noexcept, const Arguments&... arguments) const {
    if (count_ != 0) [[unlikely]] {
      tell_each<Parameters...>(news, arguments...);
    }
  }

 private:
  template <class... Parameters>
  [[gnu::noinline, gnu::cold]] void tell_each(void (Observer::*news)(Parameters...) noexcept,
                                              Parameters... arguments) const {
    for (std::size_t at = 0; at < count_; ++at) (all_[at]->*news)(arguments...);
  }

  std::array<Observer*, 4> all_{};
  std::size_t count_ = 0;
};

}  // namespace hl
