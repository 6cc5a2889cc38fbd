#pragma once

#include <algorithm>
#include <vector>

#include "heap/heap.hpp"

namespace hl {

/// An owner's fields that hold anything, in the order that users see: by name, compared as bytes.
inline std::vector<Field> in_visit_order(const Heap& heap, Owner owner) {
  std::vector<Field> fields;
  for (const Field& field : heap.fields(owner).all()) {
    if (!field.content.is_null()) fields.push_back(field);
  }
  std::ranges::sort(fields, {}, [&](const Field& field) { return heap.names.text(field.name()); });
  return fields;
}

}  // namespace hl
