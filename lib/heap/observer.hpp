#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include "heap/ephemerons.hpp"
#include "heap/place.hpp"
#include "heap/slot.hpp"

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

  /// If so, loops allocate one object at a time and marking goes in visit order, which is slower.
  virtual bool wants_every_step() const noexcept { return false; }

  virtual void allocated(Ref /*first*/, std::uint32_t /*count*/) noexcept {}
  virtual void storing(const Slot& /*slot*/, Content /*previous*/, Content /*value*/) noexcept {}
  virtual void popping_frame() noexcept {}
  virtual void limit_changed() noexcept {}

  // These five are told only if some observer wants every step. The collection may yet be called
  // off.
  virtual void collecting(Collection /*kind*/, Cause /*cause*/) noexcept {}
  /// The slot does not exist if no reference led to the object.
  virtual void marked(Ref /*object*/, const Slot& /*from*/) noexcept {}
  virtual void clearing_weak(const Slot& /*slot*/, Ref /*target*/) noexcept {}
  virtual void removing_ephemeron(const Slot& /*slot*/, Ref /*value*/) noexcept {}
  virtual void chose_candidate(Ref /*object*/) noexcept {}

  /// The collection is now certain to happen. What is not marked is about to be freed.
  virtual void freeing(Collection /*kind*/, Cause /*cause*/, const Marks& /*marks*/) noexcept {}
  virtual void finalizing(Ref /*object*/) noexcept {}
  /// The young objects before `end` are about to become old. A minor has just aged them all.
  virtual void promoting(Ref /*end*/) noexcept {}
  virtual void collected(Collection /*kind*/, Cause /*cause*/, std::uint64_t /*visited*/) noexcept {
  }
};

/// A heap's observers. Usually there are none, which costs one test.
class Observers {
 public:
  Observers() = default;
  Observers(const Observers&) = delete;
  Observers& operator=(const Observers&) = delete;

  void set(Observer& observer, bool watching) {
    count_ = std::remove(all_.begin(), all_.begin() + count_, &observer) - all_.begin();
    if (watching) all_.at(count_++) = &observer;
  }

  bool any() const { return count_ != 0; }
  bool want_every_step() const { return any() && ask_each(); }

  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*news)(Parameters...) noexcept, const Arguments&... arguments) const {
    if (count_ != 0) [[unlikely]] {
      tell_each<Parameters...>(news, arguments...);
    }
  }

 private:
  [[gnu::noinline]] bool ask_each() const {
    return std::any_of(all_.begin(), all_.begin() + count_,
                       std::mem_fn(&Observer::wants_every_step));
  }

  template <class... Parameters>
  [[gnu::noinline]] void tell_each(void (Observer::*news)(Parameters...) noexcept,
                                   Parameters... arguments) const {
    for (std::size_t at = 0; at < count_; ++at) (all_[at]->*news)(arguments...);
  }

  std::array<Observer*, 5> all_{};
  std::size_t count_ = 0;
};

}  // namespace hl
