#include <algorithm>
#include <ranges>
#include <tuple>
#include <vector>

#include "gc/marker.hpp"
#include "heap/visit_order.hpp"

// Marking for an audience. What ends up marked never depends on the order, so the marker usually
// takes whichever is fastest. Here it takes that of a recursive marker that goes by name.

namespace hl {

[[gnu::noinline]] Error Marker::mark_roots_in_order(Collection kind, Cause cause) {
  heap_.observers.tell(&Observer::collecting, kind, cause);
  std::vector<Reference> starts{{Scope::globals, Name::none, heap_.roots.pinned}};
  const auto add = [&](Owner owner, const Field& field) {
    if (field.target != Slot::null) starts.push_back({owner, field.name(), field.target});
  };
  if (kind == Collection::minor) {
    heap_.remembered.for_each([&](Place place) { add(place.owner, heap_.field(place)); });
  } else {
    for (std::uint32_t depth = 0; depth <= heap_.roots.depth(); ++depth) {
      for (const Field& variable : heap_.fields(Scope{depth}).all()) add(Scope{depth}, variable);
    }
  }

  // Variables, then a running chain's head, then the fields of old objects.
  std::ranges::sort(starts, {}, [&](const Reference& start) {
    if (start.name == Name::none) return std::tuple(1, 0U, std::string_view());
    const Owner owner = start.owner;
    return std::tuple(owner.is_object() ? 2 : 0,
                      owner.is_object() ? index(owner.object()) : index(owner.scope()),
                      heap_.names.text(start.name));
  });
  return mark_depth_first(starts);
}

[[gnu::noinline]] Error Marker::mark_candidates_in_order(std::span<const Finalizer> candidates) {
  std::vector<Reference> starts;
  for (const Finalizer& candidate : candidates) {
    heap_.observers.tell(&Observer::chose_candidate, candidate.object);
    starts.push_back({Scope::globals, Name::none, candidate.object});
  }
  return mark_depth_first(starts);
}

Error Marker::mark_depth_first(std::span<const Reference> starts) {
  // The top of the stack is the reference that the recursion would follow next.
  std::vector<Reference> stack(starts.rbegin(), starts.rend());
  while (!stack.empty()) {
    const auto [owner, name, object] = stack.back();
    stack.pop_back();
    if (!marks_.in_scope(object) || marks_.contains(object)) continue;
    marks_.insert(object);
    heap_.observers.tell(&Observer::marked, object, owner, name);

    const Fields& fields = objects_.fields(object);
    const std::uint64_t spilled = fields.spilled() ? fields.all().size() : 0;
    ++visited_;
    spilled_fields_ += spilled;
    if (const Error error = meter_.spend(1 + spilled); failed(error)) return error;

    const std::vector<Field> in_order = in_visit_order(heap_, object);
    for (const Field& field : std::views::reverse(in_order)) {
      stack.push_back({object, field.name(), field.target});
    }
  }
  return Error::none;
}

}  // namespace hl
