#pragma once

#include <utility>

#include "heap/objects.hpp"
#include "heap/observer.hpp"
#include "heap/place.hpp"
#include "heap/remembered_set.hpp"
#include "heap/roots.hpp"
#include "support/error.hpp"
#include "support/names.hpp"

namespace hl {

/// Objects, roots and the references between them. When to collect, and how, is the job of lib/gc.
///
/// An object is never older than one with a lower id, so the generations are two ranges:
///
///     null | old generation ... | nursery ...
///            ^ Ref::first        ^ first_young    ^ objects.end()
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
  Ephemerons ephemerons;
  RememberedSet remembered;
  Ref first_young = Ref::first;
  Bytes used_bytes = 0;
  Bytes old_bytes = 0;
  Table<Id> finalizer_log;
  /// Set by the first weak reference or ephemeron. Until then, collections do not look for any.
  bool uses_weakness = false;
  /// The fields of objects up to this id are never packed, since an import knows them by position.
  Id last_imported = 0;
  Observers observers;

  bool is_young(Ref ref) const { return ref >= first_young; }

  Result<Ref> find(Id id) const {
    if (id == 0 || id > objects.last_id()) return Error::unknown_object;
    const Ref ref = objects.find(id);
    if (ref == Ref::null) return Error::object_freed;
    return ref;
  }

  Fields& fields(Owner owner) {
    return owner.is_object() ? objects.fields(owner.object()) : roots.variables(owner.scope());
  }
  const Fields& fields(Owner owner) const { return const_cast<Heap*>(this)->fields(owner); }
  Field& field(Place place) { return fields(place.owner)[place.position]; }

  Slot slot(Owner owner, Name name) const {
    if (owner.is_object()) return {.object = objects.id(owner.object()), .name = name};
    return {.scope = owner.scope(), .name = name};
  }
  Slot slot(const Ephemeron& pair) const { return {objects.id(pair.table), objects.id(pair.key)}; }

  Content load(Owner owner, Name name) const { return fields(owner).get(name); }

  /// The place of a field or variable, made if need be. One store to it cannot then fail.
  Place claim(Owner owner, Name name) {
    remembered.reserve(owner, 1);
    return {owner, owner.is_object() ? objects.claim_field(owner.object(), name)
                                     : fields(owner).claim(name)};
  }

  /// Everything that a program, a loop or a finalizer stores goes through here.
  template <std::convertible_to<Content> Stored>
  void store(Place place, Stored stored) {
    const Content value = stored;
    Field& changed = field(place);
    if (observers.any()) [[unlikely]] {
      tell_of_store(place.owner, changed.name(), changed.content, value);
    }
    changed.content = value;

    // The write barrier. It has work only if the field starts or stops pointing into the nursery.
    const bool from_nursery = place.owner.is_object() && is_young(place.owner.object());
    const bool enters_nursery = value.leads_to_or_past(first_young) && !from_nursery;
    if (enters_nursery != static_cast<bool>(changed.enters_nursery)) {
      update_remembered(place, enters_nursery);
    }
    if (!std::is_same_v<Stored, Ref> && value.is_weak()) remember_weak(place);
  }

  /// A store by name. Null gives the name up: it is the same as never having been set.
  template <std::convertible_to<Content> Stored>
  void store(Owner owner, Name name, Stored value) {
    Content(value).is_null() ? clear(owner, name) : store(claim(owner, name), value);
  }

  void store(Ephemeron pair);

  void swap(Ref a, Name a_field, Ref b, Name b_field);

  /// Stops remembering the places that do not refer to `boundary` or a later object.
  void refresh_remembered(Ref boundary) {
    remembered.keep_if([&](Place place) {
      const Content content = field(place).content;
      if (content.leads_to_or_past(boundary) || content.weak() >= boundary) return true;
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
  void tell_of_store(Owner owner, Name name, Content previous, Content value) const;
  void remember_weak(Place place);
  void update_remembered(Place place, bool enters_nursery);
};

}  // namespace hl
