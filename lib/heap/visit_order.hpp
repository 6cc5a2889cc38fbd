#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "heap/heap.hpp"

namespace hl {

using FieldList = boost::container::small_vector<Field, 2>;

/// An owner's fields that hold anything, in the order that users see: by name, compared as bytes.
inline FieldList in_visit_order(const Heap& heap, Owner owner) {
  FieldList fields;
  for (const Field& field : heap.fields(owner).all()) {
    if (!field.content.is_null()) fields.push_back(field);
  }
  std::ranges::sort(fields, {}, [&](const Field& field) { return heap.names.text(field.name()); });
  return fields;
}

}  // namespace hl
