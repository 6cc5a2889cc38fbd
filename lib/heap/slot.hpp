#pragma once

#include "heap/roots.hpp"

namespace hl {

/// Where a reference is stored: a variable, a field or an ephemeron. It goes by ids and names, so
/// unlike a `Place` it still makes sense after a collection.
struct Slot {
  Id object = 0;  // a field's object, or an ephemeron's table
  Id key = 0;     // an ephemeron's
  Scope scope = Scope::globals;
  Name name = Name::none;

  bool is_ephemeron() const { return key != 0; }
  bool exists() const { return name != Name::none || is_ephemeron(); }
  bool operator==(const Slot&) const = default;
};

}  // namespace hl
