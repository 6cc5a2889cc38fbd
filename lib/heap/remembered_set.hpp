#pragma once

#include "heap/place.hpp"
#include "support/table.hpp"

namespace hl {

/// The places outside the nursery that may point into it. A minor collection starts from these
/// instead of reading every old object and every root.
///
/// Invariant: a variable or an old object's field that points at a young object has
/// `enters_nursery` set and is listed here, once. A place stays listed after it is overwritten,
/// until the next collection. An old object's weak reference to a young one is listed too, without
/// the flag.
///
/// It lists single places, not whole objects, so one store into an object with 50,000 fields costs
/// the next minor one field.
class RememberedSet {
 public:
  /// After this, listing `count` more places of owners like this one cannot fail.
  void reserve(Owner owner, std::size_t count) { list_for(owner).reserve_more(count); }

  void list(Place place, Field& field) {
    if (field.listed) return;
    list_for(place.owner).push_back(place);
    field.listed = true;
  }

  /// Records that the field at `place`, one of `fields`, now does or does not enter the nursery.
  void update(Place place, Fields& fields, bool enters_nursery) {
    Field& field = fields[place.position];
    if (static_cast<bool>(field.enters_nursery) == enters_nursery) return;
    list(place, field);
    const bool counted = fields.any_enters_nursery();
    fields.set_enters_nursery(place.position, enters_nursery);
    if (place.owner.is_object() && counted != fields.any_enters_nursery()) {
      old_objects_ += counted ? -1 : 1;
    }
  }

  /// How many old objects point at a young one right now.
  std::uint32_t old_objects() const { return old_objects_; }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Place place : fields_and_globals_) visit(place);
    for (const Place place : locals_) visit(place);
  }

  template <class Keep>
  void keep_if(Keep&& keep) {
    for (Table<Place>* list : {&fields_and_globals_, &locals_}) {
      std::size_t kept = 0;
      for (const Place place : *list) {
        if (keep(place)) (*list)[kept++] = place;
      }
      list->truncate(kept);
    }
  }

  void forget_frame(Scope top) {
    while (!locals_.empty() && locals_.back().owner == top) locals_.pop_back();
  }

  void trim() {
    fields_and_globals_.trim();
    locals_.trim();
  }

 private:
  Table<Place>& list_for(Owner owner) { return owner.is_frame() ? locals_ : fields_and_globals_; }

  Table<Place> fields_and_globals_;
  Table<Place> locals_;  // only the top frame is ever stored to, so these are in stack order
  std::uint32_t old_objects_ = 0;
};

}  // namespace hl
