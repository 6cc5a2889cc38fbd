#include <map>
#include <ranges>
#include <tuple>

#include "gc/marker.hpp"
#include "heap/visit_order.hpp"

// Marking that is being traced. What ends up marked never depends on the order, so the marker
// usually takes whichever is fastest. Here it takes that of a recursive marker that goes by name.

namespace hl {
namespace {

/// Variables, then a running chain's head, then fields and ephemerons by their objects' ids.
void sort_by_slot(std::vector<std::pair<Slot, Ref>>& references, const Names& names) {
  std::ranges::sort(references, {}, [&](const std::pair<Slot, Ref>& reference) {
    const Slot& slot = reference.first;
    return std::tuple(slot.object, !slot.exists(), slot.scope, slot.key,
                      slot.name != Name::none ? names.text(slot.name) : "");
  });
}

}  // namespace

[[gnu::noinline]] Error Marker::mark_roots_in_order(Collection kind, Cause cause) {
  heap_.observers.tell(&Observer::collecting, kind, cause);
  References starts{{Slot(), heap_.roots.pinned}};
  const auto add = [&](Owner owner, const Field& field) {
    if (field.target() != Ref::null)
      starts.emplace_back(heap_.slot(owner, field.name()), field.target());
  };
  if (kind == Collection::minor) {
    heap_.remembered.for_each([&](Place place) { add(place.owner, heap_.field(place)); });
  } else {
    for (std::uint32_t depth = 0; depth <= heap_.roots.depth(); ++depth) {
      for (const Field& variable : heap_.fields(Scope{depth}).all()) add(Scope{depth}, variable);
    }
  }
  sort_by_slot(starts, heap_.names);
  const Error error = mark_depth_first(std::move(starts), true);
  if (!failed(error) && heap_.uses_weakness) tell_of_dead_weak_references(kind);
  return error;
}

[[gnu::noinline]] Error Marker::mark_candidates_in_order(std::span<const Finalizer> candidates) {
  References starts;
  for (const Finalizer& candidate : candidates) {
    heap_.observers.tell(&Observer::chose_candidate, candidate.object);
    starts.emplace_back(Slot(), candidate.object);
  }
  const Error error = mark_depth_first(std::move(starts), false);
  if (!failed(error)) tell_of_dead_ephemerons();
  return error;
}

Error Marker::mark_depth_first(References starts, bool is_first_phase) {
  // The top of the stack is the reference that the recursion would follow next.
  References stack = std::move(starts);
  std::ranges::reverse(stack);

  // An ephemeron is followed only when the stack is empty, lowest table and key first.
  std::map<std::pair<Ref, Ref>, Ephemeron> ready;
  const auto make_ready = [&](const Ephemeron& pair) { ready[{pair.table, pair.key}] = pair; };
  if (is_first_phase && !ephemerons_.empty()) {
    waiting_.begin(ephemerons_, make_ready);
    if (const Error error = meter_.spend(ephemerons_.size()); failed(error)) return error;
  }

  while (!stack.empty() || !ready.empty()) {
    if (stack.empty()) {
      const Ephemeron pair = ready.extract(ready.begin()).mapped();
      stack.emplace_back(heap_.slot(pair), pair.value);
    }
    const auto [slot, object] = stack.back();
    stack.pop_back();
    if (marks_.is_live(object)) continue;
    marks_.insert(object);
    heap_.observers.tell(&Observer::marked, object, slot);
    if (!ephemerons_.empty()) waiting_.wake(object, make_ready);

    const Fields& fields = objects_.fields(object);
    const std::uint64_t spilled = fields.spilled() ? fields.all().size() : 0;
    ++visited_;
    spilled_fields_ += spilled;
    if (const Error error = meter_.spend(1 + spilled); failed(error)) return error;

    const FieldList in_order = in_visit_order(heap_, object);
    for (const Field& field : std::views::reverse(in_order)) {
      stack.emplace_back(heap_.slot(object, field.name()), field.target());
    }
  }
  return Error::none;
}

void Marker::tell_of_dead_weak_references(Collection kind) const {
  References dead;
  const auto examine = [&](Owner holder, const Field& field) {
    const Ref target = field.content.weak();
    if (!marks_.is_live(target)) dead.emplace_back(heap_.slot(holder, field.name()), target);
  };
  if (kind == Collection::minor) {
    heap_.remembered.for_each([&](Place place) { examine(place.owner, heap_.field(place)); });
  }
  for (Ref holder = marks_.first(); holder < marks_.end(); ++holder) {
    for (const Field& field : objects_.fields(holder).all()) examine(holder, field);
  }
  sort_by_slot(dead, heap_.names);
  for (const auto& [slot, target] : dead)
    heap_.observers.tell(&Observer::clearing_weak, slot, target);
}

void Marker::tell_of_dead_ephemerons() const {
  References dead;
  for (const Ephemeron& pair : ephemerons_) {
    if (!marks_.is_live(pair.key)) dead.emplace_back(heap_.slot(pair), pair.value);
  }
  sort_by_slot(dead, heap_.names);
  for (const auto& [slot, value] : dead)
    heap_.observers.tell(&Observer::removing_ephemeron, slot, value);
}

}  // namespace hl
