#include "heap/heap.hpp"

namespace hl {

void Heap::update_remembered(Place place, bool enters_nursery) {
  remembered.update(place, fields(place.owner), enters_nursery);
}

void Heap::clear(Owner owner, Name name) {
  if (const auto position = fields(owner).find(name)) {
    store(Place{owner, *position}, Slot::null);
    fields(owner).vacate(*position);
  } else {
    observers.tell(&Observer::storing, owner, name, Slot::null, Slot::null);
  }
}

void Heap::swap(Slot a, Name a_field, Slot b, Name b_field) {
  const Slot a_value = load(a, a_field);
  const Slot b_value = load(b, b_field);
  // With the room made first, the swap cannot stop halfway.
  remembered.reserve(a, 3);
  if (b_value != Slot::null) claim(a, a_field);
  if (a_value != Slot::null) claim(b, b_field);
  store(a, a_field, b_value);
  store(b, b_field, a_value);
}

std::size_t Heap::mark_names(std::vector<bool>& used) const {
  std::size_t places = 0;
  const auto mark_fields = [&](Owner owner) {
    for (const Field& named : fields(owner).all()) used[index(named.name())] = true;
    places += fields(owner).all().size();
  };
  for (Slot slot = Slot::first; slot < objects.end(); ++slot) {
    mark_fields(slot);
    used[index(objects.label(slot))] = true;
  }
  for (std::uint32_t scope = 0; scope <= roots.depth(); ++scope) mark_fields(Scope{scope});
  for (const Finalizer& finalizer : objects.finalizers()) {
    used[index(finalizer.revives_into)] = true;
  }
  return places;
}

}  // namespace hl
