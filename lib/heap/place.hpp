#pragma once

#include "heap/fields.hpp"
#include "heap/roots.hpp"

namespace hl {

/// What a reference is stored in: an object, or a scope of variables.
class Owner {
 public:
  Owner() = default;
  Owner(Ref object) : bits_(index(object)) {}
  Owner(Scope scope) : bits_(index(scope) | scope_bit) {}

  bool is_object() const { return (bits_ & scope_bit) == 0; }
  bool is_frame() const { return bits_ > scope_bit; }
  Ref object() const { return Ref{bits_}; }
  Scope scope() const { return Scope{bits_ & ~scope_bit}; }

  bool operator==(const Owner&) const = default;

 private:
  static constexpr std::uint32_t scope_bit = 1U << 31;

  std::uint32_t bits_ = 0;
};

/// One field or variable, found without a search by name.
struct Place {
  Owner owner;
  Position position;
};

}  // namespace hl
