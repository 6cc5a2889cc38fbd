#include "gc/verifier.hpp"

#include <boost/unordered/unordered_flat_set.hpp>
#include <utility>

namespace hl {

namespace {

using Fault = std::optional<std::string>;

class Verifier {
 public:
  explicit Verifier(const Heap& heap) : heap_(heap), objects_(heap.objects) {}

  Fault run() {
    if (heap_.first_young < Ref::first || heap_.first_young > objects_.end()) {
      return "the nursery starts outside the heap";
    }
    if (heap_.roots.pinned != Ref::null) return "an object is still pinned";
    if (Fault fault = check_headers()) return fault;
    if (Fault fault = check_finalizers()) return fault;
    if (Fault fault = check_ephemerons()) return fault;
    if (Fault fault = read_remembered_set()) return fault;
    return check_references();
  }

 private:
  std::string describe(Owner owner) const {
    if (owner.is_object()) return "o" + std::to_string(objects_.id(owner.object()));
    return owner.is_frame() ? "frame " + std::to_string(index(owner.scope())) : "globals";
  }

  std::string describe(Owner owner, const Field& field) const {
    const bool named = field.name() != Name::none;
    return describe(owner) + "." + std::string(named ? heap_.names.text(field.name()) : "?");
  }

  Fault check_headers() const {
    Bytes used = 0;
    Bytes old = 0;
    for (Ref ref = Ref::first; ref < objects_.end(); ++ref) {
      const Header& header = objects_.header(ref);
      const Header& previous = objects_.header(ref - 1);
      if (header.id <= previous.id || header.id > objects_.last_id()) {
        return describe(ref) + " is out of id order";
      }
      if (objects_.find(header.id) != ref) return describe(ref) + " is not found by its id";
      if (ref > heap_.first_young && header.age > previous.age) {
        return describe(ref) + " is older than " + describe(ref - 1);
      }
      used += header.size;
      old += heap_.is_young(ref) ? 0 : header.size;
    }
    if (used != heap_.used_bytes) return "the objects' sizes do not add up to the bytes in use";
    if (old != heap_.old_bytes) return "the old objects' sizes do not add up to the old bytes";
    return {};
  }

  Fault check_finalizers() const {
    Ref previous = Ref::null;
    for (const Finalizer& finalizer : objects_.finalizers()) {
      if (finalizer.object <= std::exchange(previous, finalizer.object) ||
          finalizer.object >= objects_.end()) {
        return "a finalizer is out of order or has no object";
      }
    }
    return {};
  }

  Fault check_ephemerons() const {
    std::size_t at = 0;
    for (const Ephemeron& pair : heap_.ephemerons.all()) {
      if (std::min({pair.table, pair.key, pair.value}) == Ref::null ||
          pair.newest() >= objects_.end()) {
        return "an ephemeron points outside the heap";
      }
      const std::string name = describe(pair.table) + "[" + describe(pair.key) + "]";
      if (heap_.ephemerons.get({objects_.id(pair.table), objects_.id(pair.key)}) != pair.value) {
        return name + " is not found by its table and key";
      }
      if (at++ < heap_.ephemerons.old_pairs() && heap_.is_young(pair.newest())) {
        return name + " has a young object, but a minor would not read it";
      }
    }
    return {};
  }

  Fault check_content(Owner owner, Position at) const {
    const Field& field = heap_.fields(owner).room()[at];
    const Content content = field.content;
    if (content.is_null()) return {};
    if (content.target() >= objects_.end()) return describe(owner, field) + " points past the heap";
    if (heap_.fields(owner).find(field.name()) != at) {
      return describe(owner, field) + " is not found by its name";
    }
    if (!owner.is_object() && field.target() == Ref::null) {
      return describe(owner, field) + " is a variable, but holds no ordinary reference";
    }
    if (content.is_weak() && !heap_.uses_weakness) {
      return describe(owner, field) + " is weak, but no collection would look for it";
    }
    if (content.is_scalar() && heap_.names.text(content.interned_scalar()).empty()) {
      return describe(owner, field) + " holds a value whose text has been dropped";
    }
    return {};
  }

  static std::pair<std::uint64_t, Position> key(Owner owner, Position position) {
    const std::uint64_t number = owner.is_object() ? index(owner.object()) : index(owner.scope());
    return {2 * number + (owner.is_object() ? 0 : 1), position};
  }

  Fault read_remembered_set() {
    Fault fault;
    heap_.remembered.for_each([&](Place place) {
      if (!unmatched_.insert(key(place.owner, place.position)).second) {
        fault = "a place is remembered twice";
      }
    });
    return fault;
  }

  Fault check_references() {
    std::uint32_t pointing_at_young = 0;
    for (Ref ref = Ref::first; ref < objects_.end(); ++ref) {
      if (Fault fault = check_owner(ref, heap_.is_young(ref))) return fault;
      pointing_at_young += objects_.fields(ref).any_enters_nursery() ? 1 : 0;
    }
    for (std::uint32_t scope = 0; scope <= heap_.roots.depth(); ++scope) {
      if (Fault fault = check_owner(Scope{scope}, false)) return fault;
    }
    if (!unmatched_.empty()) return "a remembered place does not exist";
    if (pointing_at_young != heap_.remembered.old_objects()) {
      return "the count of old objects that point at young ones is wrong";
    }
    return {};
  }

  Fault check_owner(Owner owner, bool in_nursery) {
    const Fields& fields = heap_.fields(owner);
    bool any_enters = false;
    for (Position at = 0; at < fields.room().size(); ++at) {
      const Field& field = fields.room()[at];
      if (Fault fault = check_content(owner, at)) return fault;

      const bool enters = !in_nursery && heap_.is_young(field.target());
      const bool listed = unmatched_.erase(key(owner, at)) != 0;
      if (!in_nursery && heap_.is_young(field.content.target()) && !listed) {
        return describe(owner, field) + " points at the young " + describe(field.content.target()) +
               " but is not remembered";
      }
      if (enters != static_cast<bool>(field.enters_nursery) ||
          listed != static_cast<bool>(field.listed) || (listed && in_nursery)) {
        return describe(owner, field) + " disagrees with the remembered set";
      }
      any_enters = any_enters || enters;
    }
    if (any_enters != fields.any_enters_nursery()) {
      return describe(owner) + " miscounts its references into the nursery";
    }
    return {};
  }

  const Heap& heap_;
  const Objects& objects_;
  boost::unordered_flat_set<std::pair<std::uint64_t, Position>>
      unmatched_;  // remembered, and not yet seen
};

}  // namespace

std::optional<std::string> find_corruption(const Heap& heap) { return Verifier(heap).run(); }

}  // namespace hl
