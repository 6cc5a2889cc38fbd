#include "heap/heap.hpp"

#include "support/guarded.hpp"

namespace hl {

Heap::Heap(const Heap& other)
    : names(other.names),
      objects(other.objects),
      roots(other.roots),
      ephemerons(other.ephemerons),
      remembered(other.remembered),
      first_young(other.first_young),
      used_bytes(other.used_bytes),
      old_bytes(other.old_bytes),
      finalizer_log(other.finalizer_log),
      uses_weakness(other.uses_weakness),
      last_imported(other.last_imported) {
  // Packing can leave a place listed in its owner's unused room, which is not copied.
  remembered.keep_if(
      [&](Place place) { return place.position < other.fields(place.owner).all().size(); });
}

void Heap::update_remembered(Place place, bool enters_nursery) {
  remembered.update(place, fields(place.owner), enters_nursery);
}

void Heap::tell_of_store(Owner owner, Name name, Content previous, Content value) const {
  observers.tell(&Observer::storing, slot(owner, name), previous, value);
}

/// A weak reference keeps nothing alive, but a minor must find it in order to clear or update it.
void Heap::remember_weak(Place place) {
  uses_weakness = true;
  if (!is_young(place.owner.object()) && is_young(field(place).content.weak())) {
    remembered.list(place, field(place));
  }
}

void Heap::store(Ephemeron pair) {
  uses_weakness = true;
  const Slot stored = slot(pair);
  const Ref previous = ephemerons.get({stored.object, stored.key});
  ephemerons.set({stored.object, stored.key}, pair, first_young);
  observers.tell(&Observer::storing, stored, previous, pair.value);
}

void Heap::clear(Owner owner, Name name) {
  if (const Position position = fields(owner).find(name); position != nowhere) {
    store(Place{owner, position}, Ref::null);
    fields(owner).vacate(position);
    // Packing only saves time, so without the memory for it the store still succeeds.
    if (fields(owner).is_sparse()) guarded([&] { pack(owner); }, [](Error) {});
  } else {
    tell_of_store(owner, name, Ref::null, Ref::null);
  }
}

void Heap::pack(Owner owner) {
  if (owner.is_object() && objects.id(owner.object()) <= last_imported) return;
  Fields& packed = fields(owner);
  // This is room for every field to be listed afresh, and for the second store of a swap.
  remembered.reserve(owner, packed.all().size());
  packed.pack();
  for (Position at = 0; at < packed.all().size(); ++at) {
    if (packed[at].enters_nursery) remembered.list({owner, at}, packed[at]);
    if (packed[at].content.is_weak()) remember_weak({owner, at});
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): it swaps two fields, not two heaps.
void Heap::swap(Ref a, Name a_field, Ref b, Name b_field) {
  const Content a_value = load(a, a_field);
  const Content b_value = load(b, b_field);
  // With the room made first, the swap cannot stop halfway.
  remembered.reserve(a, 3);
  if (!b_value.is_null()) claim(a, a_field);
  if (!a_value.is_null()) claim(b, b_field);
  store(a, a_field, b_value);
  store(b, b_field, a_value);
}

std::size_t Heap::mark_names(std::vector<bool>& used) const {
  std::size_t places = 0;
  const auto mark_fields = [&](Owner owner) {
    for (const Field& named : fields(owner).all()) {
      used[index(named.name())] = used[index(named.content.interned_scalar())] = true;
    }
    places += fields(owner).all().size();
  };
  for (Ref ref = Ref::first; ref < objects.end(); ++ref) {
    mark_fields(ref);
    used[index(objects.label(ref))] = true;
  }
  for (std::uint32_t scope = 0; scope <= roots.depth(); ++scope) mark_fields(Scope{scope});
  for (const Finalizer& finalizer : objects.finalizers()) {
    used[index(finalizer.revives_into)] = true;
  }
  return places;
}

}  // namespace hl
