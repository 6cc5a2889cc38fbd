#pragma once

#include <span>

#include "heap/fields.hpp"
#include "heap/header.hpp"
#include "heap/id_index.hpp"
#include "heap/table.hpp"

namespace hl {

struct Finalizer {
  Slot object;
  Name revives_into;  // the global that it stores its object in; none if it only logs
  bool has_run;
};

/// Every object in the heap, garbage included, in id order and with no holes between slots.
///
/// Headers and fields are separate columns because marking reads only the fields. Labels and
/// finalizers are rare, so objects without them pay nothing.
class Objects {
 public:
  Objects();
  Objects(const Objects& other);
  Objects& operator=(const Objects&) = delete;
  ~Objects();

  std::uint32_t count() const { return end() - Slot::first; }
  Slot end() const { return Slot{static_cast<std::uint32_t>(headers_.size())}; }
  Id last_id() const { return last_id_; }

  Header& header(Slot slot) { return headers_[index(slot)]; }
  const Header& header(Slot slot) const { return headers_[index(slot)]; }
  Id id(Slot slot) const { return header(slot).id; }
  Bytes size(Slot slot) const { return header(slot).size; }
  Fields& fields(Slot slot) { return fields_[index(slot)]; }
  const Fields& fields(Slot slot) const { return fields_[index(slot)]; }

  /// Slot::null if the object has been freed or never was.
  Slot find(Id id) const { return id_index_.find(headers_, id); }

  /// Adds `count` objects without fields and gives the slot of the first.
  Slot append(std::uint32_t count, Bytes size) {
    const Slot first = end();
    headers_.reserve_more(count);
    std::fill_n(fields_.extend(count), count, Fields{});
    Header next{last_id_, size, 0};
    for (Header& header : std::span(headers_.extend(count), count)) {
      ++next.id;
      header = next;
    }
    last_id_ = next.id;
    return first;
  }

  Position claim_field(Slot slot, Name name) {
    const Position at = fields(slot).claim(name);
    if (fields(slot).spilled()) spills_end_ = std::max(spills_end_, slot + 1);
    return at;
  }

  /// Gives an object that has no fields all of them at once.
  void set_fields(Slot slot, std::span<const Field> all);

  Name label(Slot slot) const {
    return index(slot) < labels_.size() ? labels_[index(slot)] : Name::none;
  }
  void set_label(Slot slot, Name label);

  /// After this, one `add_finalizer` cannot fail.
  void reserve_finalizer() { finalizers_.reserve_more(1); }
  /// `slot` must be the newest object.
  void add_finalizer(Slot slot, Name revives_into) {
    finalizers_.push_back({slot, revives_into, false});
  }
  /// The finalizers of the objects from `slot` on, in id order.
  std::span<Finalizer> finalizers_from(Slot slot) {
    if (finalizers_.empty() || finalizers_.back().object < slot) return {};
    return {std::ranges::lower_bound(finalizers_, slot, {}, &Finalizer::object), finalizers_.end()};
  }
  std::span<const Finalizer> finalizers() const { return finalizers_; }
  const Finalizer* finalizer(Slot slot) const;

  /// Frees the objects from `first` on that are not in `survivors`, and slides the rest down to
  /// close the gaps. References to them are the caller's to update.
  template <class Survivors>
  void compact(Slot first, const Survivors& survivors);

  void trim();
  void shrink_to_fit();
  void swap(Objects& other) noexcept;

 private:
  Table<Header> headers_;
  Table<Fields> fields_;
  Table<Name> labels_;  // may stop short of the newest objects
  Table<Finalizer> finalizers_;
  Slot spills_end_ = Slot::first;  // no object from here on has spilled fields
  Id last_id_ = 0;
  mutable IdIndex id_index_;
};

template <class Survivors>
void Objects::compact(Slot first, const Survivors& survivors) {
  if (spills_end_ > first) {
    for (Slot slot = first; slot < spills_end_; ++slot) {
      if (fields(slot).spilled() && !survivors.contains(slot)) fields(slot).release();
    }
    spills_end_ = survivors.new_slot(spills_end_);
  }

  if (const Slot labels_end{static_cast<std::uint32_t>(labels_.size())}; labels_end > first) {
    std::size_t kept = index(first);
    for (Slot slot = first; slot < labels_end; ++slot) {
      if (survivors.contains(slot)) labels_[kept++] = labels_[index(slot)];
    }
    labels_.truncate(kept);
  }

  if (const auto affected = finalizers_from(first); !affected.empty()) {
    std::size_t kept = finalizers_.size() - affected.size();
    for (Finalizer finalizer : affected) {
      if (!survivors.contains(finalizer.object)) continue;
      finalizer.object = survivors.new_slot(finalizer.object);
      finalizers_[kept++] = finalizer;
    }
    finalizers_.truncate(kept);
  }

  Slot next = first;
  survivors.for_each_from(first, [&](Slot slot) {
    header(next) = header(slot);
    fields(next) = fields(slot);
    ++next;
  });
  headers_.truncate(index(next));
  fields_.truncate(index(next));
  id_index_.objects_moved_from(first);
}

}  // namespace hl
