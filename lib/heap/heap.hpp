#pragma once

#include <utility>

#include "heap/error.hpp"
#include "heap/names.hpp"
#include "heap/objects.hpp"
#include "heap/observer.hpp"
#include "heap/place.hpp"
#include "heap/remembered_set.hpp"
#include "heap/roots.hpp"

namespace hl {

/// Objects, roots and the references between them. When to collect, and how, is the job of lib/gc.
///
/// An object is never older than one with a lower id, so the generations are two ranges of slots:
///
///     null | old generation ... | nursery ...
///            ^ Slot::first        ^ first_young    ^ objects.end()
///
/// Whatever can fail for lack of host memory does so before it changes anything.
class Heap {
 public:
  explicit Heap(Names& shared_names) : names(shared_names) {}
  /// A copy is for trying things out, so it has no observers.
  Heap(const Heap& other);
  Heap& operator=(const Heap&) = delete;

  Names& names;
  Objects objects;
  Roots roots;
  RememberedSet remembered;
  Slot first_young = Slot::first;
  Bytes used_bytes = 0;
  Bytes old_bytes = 0;
  Table<Id> finalizer_log;
  /// The fields of objects up to this id are never packed, since Origin knows them by position.
  Id last_imported = 0;
  Observers observers;

  bool is_young(Slot slot) const { return slot >= first_young; }

  Result<Slot> find(Id id) const {
    if (id == 0 || id > objects.last_id()) return Error::unknown_object;
    const Slot slot = objects.find(id);
    if (slot == Slot::null) return Error::object_freed;
    return slot;
  }

  Fields& fields(Owner owner) {
    return owner.is_object() ? objects.fields(owner.object()) : roots.variables(owner.scope());
  }
  const Fields& fields(Owner owner) const { return const_cast<Heap*>(this)->fields(owner); }
  Field& field(Place place) { return fields(place.owner)[place.position]; }

  Slot load(Owner owner, Name name) const { return fields(owner).get(name); }

  /// The place of a field or variable, made if need be. One store to it cannot then fail.
  Place claim(Owner owner, Name name) {
    remembered.reserve(owner, 1);
    return {owner, owner.is_object() ? objects.claim_field(owner.object(), name)
                                     : fields(owner).claim(name)};
  }

  /// Every reference that a program, a loop or a finalizer stores goes through here.
  void store(Place place, Slot value) {
    Field& stored = field(place);
    observers.tell(&Observer::storing, place.owner, stored.name(), stored.target, value);
    stored.target = value;

    // The write barrier. Most stores leave the answer as it was, and are done.
    const bool from_nursery = place.owner.is_object() && is_young(place.owner.object());
    const bool enters_nursery = is_young(value) && !from_nursery;
    if (enters_nursery != static_cast<bool>(stored.enters_nursery)) {
      update_remembered(place, enters_nursery);
    }
  }

  /// A store by name. Null gives the name up: it is the same as never having been set.
  void store(Owner owner, Name name, Slot value) {
    value != Slot::null ? store(claim(owner, name), value) : clear(owner, name);
  }

  void swap(Slot a, Name a_field, Slot b, Name b_field);

  /// Stops remembering the places that do not point at `boundary` or beyond.
  void refresh_remembered(Slot boundary) {
    remembered.keep_if([&](Place place) {
      if (field(place).target >= boundary) return true;
      update_remembered(place, false);
      field(place).listed = false;
      return false;
    });
  }

  void pop_frame() {
    observers.tell(&Observer::popping_frame);
    remembered.forget_frame(roots.top());
    roots.pop_frame();
  }

  /// Sets `used[name]` for each name that the heap mentions. Gives the number of places read.
  std::size_t mark_names(std::vector<bool>& used) const;

 private:
  void clear(Owner owner, Name name);
  void pack(Owner owner);
  void update_remembered(Place place, bool enters_nursery);
};

}  // namespace hl
