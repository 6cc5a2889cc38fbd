#pragma once

#include <cstdint>
#include <span>

#include "heap/content.hpp"

namespace hl {

/// An object's field, a global or a local. Only a field holds anything but a strong reference.
struct Field {
  std::uint32_t name_bits : Names::bits;
  /// Whether a strong reference here leads from outside the nursery into it right now. See
  /// RememberedSet.
  std::uint32_t enters_nursery : 1;
  /// Whether the remembered set lists this position.
  std::uint32_t listed : 1;
  Content content;

  Name name() const { return Name{name_bits}; }
  /// The object that it keeps alive, if any.
  Ref target() const { return content.strong(); }
  static Field of(Name name, Ref target) { return {index(name), 0, 0, target}; }
};

/// Where a field is among its owner's. Only `Fields::pack` changes it, so it can be remembered.
using Position = std::uint32_t;
inline constexpr Position nowhere = ~Position{0};

/// The fields of one object, or the variables of one scope.
///
/// Two fields fit in place. More spill to a block of their own, which gains a hash index once it is
/// too long to search. This is a plain value so that a collection can slide it; `Objects` and
/// `Roots` own the blocks and call `release`. A zeroed value has no fields.
class Fields {
 public:
  bool spilled() const { return place_.first.name_bits == spill_tag; }

  /// Every position, vacant ones included: they hold null.
  std::span<Field> all() {
    return spilled() ? std::span(spill()->fields(), spill()->size) : std::span(in_place(), 2);
  }
  std::span<const Field> all() const { return const_cast<Fields*>(this)->all(); }
  /// As `all`, with the unused room after it.
  std::span<const Field> room() const {
    return spilled() ? std::span<const Field>(spill()->fields(), spill()->capacity) : all();
  }
  Field& operator[](Position at) { return (spilled() ? spill()->fields() : in_place())[at]; }

  /// As a loop over `all`, but unrolled for the usual, small object.
  template <class Visit>
  void for_each(Visit&& visit) {
    if (spilled()) [[unlikely]] {
      for (Field& field : all()) visit(field);
    } else {
      visit(place_.first);
      visit(place_.second);
    }
  }

  Position find(Name name) const { return name != Name::none ? search(name) : nowhere; }

  Content get(Name name) const {
    const Position at = find(name);
    return at != nowhere ? all()[at].content : Ref::null;
  }

  /// The position of `name`, which is given one if it has none. A failure changes nothing.
  Position claim(Name name) {
    if (const Position at = search(name); at != nowhere) return at;
    const Position vacant = spilled() ? nowhere : search(Name::none);
    if (vacant == nowhere) return add_to_spill(name);
    in_place()[vacant].name_bits = index(name);
    return vacant;
  }

  /// Frees a position that holds null for another name. Cannot fail.
  void vacate(Position at);

  /// Whether so many positions are vacant that reading `all` mostly wastes time.
  bool is_sparse() const;
  /// Moves the fields of a sparse value down over the vacant positions, in order. Each position
  /// keeps its `listed` flag, even one that is left past the end of `all`. Cannot fail.
  void pack();

  void set_enters_nursery(Position at, bool enters) {
    (*this)[at].enters_nursery = enters;
    if (spilled()) spill()->entering_nursery += enters ? 1 : -1;
  }

  bool any_enters_nursery() const {
    if (spilled()) return spill()->entering_nursery != 0;
    return place_.first.enters_nursery || place_.second.enters_nursery;
  }

  /// A new owner of these fields, whose names must differ.
  static Fields copy_of(std::span<const Field> fields);

  void release();

 private:
  struct Index;
  struct alignas(sizeof(Field)) Spill {
    Index* index;
    std::uint32_t size;
    std::uint32_t capacity;
    std::uint32_t entering_nursery;
    Field* fields() { return reinterpret_cast<Field*>(this + 1); }
  };
  static constexpr std::uint32_t spill_tag = (1U << Names::bits) - 1;
  static constexpr std::uint32_t longest_searched = 16;

  struct InPlace {
    Field first;
    Field second;
  };
  struct Spilled {
    Field tag;
    Spill* block;
  };

  Field* in_place() { return reinterpret_cast<Field*>(&place_); }
  Spill* spill() const { return spilled_.block; }

  Position search(Name name) const {
    if (spilled() && spill()->capacity > longest_searched) return look_up(name);
    // Without an early exit, the processor has no branch to guess wrong.
    const std::span<const Field> fields = all();
    Position found = nowhere;
    for (auto at = static_cast<Position>(fields.size()); at-- != 0;) {
      found = fields[at].name() == name ? at : found;
    }
    return found;
  }

  Position look_up(Name name) const;
  Position add_to_spill(Name name);
  Index* index_if_long() const;
  static Fields spill_of(std::span<const Field> fields, std::uint32_t capacity);

  union {
    InPlace place_;
    Spilled spilled_;
  };
};

}  // namespace hl
