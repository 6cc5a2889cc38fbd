#pragma once

#include <span>

#include "heap/fields.hpp"
#include "heap/header.hpp"
#include "heap/id_index.hpp"
#include "support/table.hpp"

namespace hl {

struct Finalizer {
  Ref object;
  Name revives_into;  // the global that it stores its object in; none if it only logs
  bool has_run;
};

/// Every object in the heap, garbage included, in id order and with no holes between them.
///
/// Headers and fields are separate columns because marking reads only the fields. Labels and
/// finalizers are rare, so objects without them pay nothing.
class Objects {
 public:
  Objects();
  Objects(const Objects& other);
  Objects& operator=(const Objects&) = delete;
  ~Objects();

  std::uint32_t count() const { return end() - Ref::first; }
  Ref end() const { return Ref{static_cast<std::uint32_t>(headers_.size())}; }
  Id last_id() const { return last_id_; }

  Header& header(Ref ref) { return headers_[index(ref)]; }
  const Header& header(Ref ref) const { return headers_[index(ref)]; }
  Id id(Ref ref) const { return header(ref).id; }
  Bytes size(Ref ref) const { return header(ref).size; }
  Fields& fields(Ref ref) { return fields_[index(ref)]; }
  const Fields& fields(Ref ref) const { return fields_[index(ref)]; }

  /// Ref::null if the object has been freed or never was.
  Ref find(Id id) const { return id_index_.find(headers_, id); }

  /// Adds `count` objects without fields and gives the first.
  Ref append(std::uint32_t count, Bytes size) {
    const Ref first = end();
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

  Position claim_field(Ref ref, Name name) {
    const Position at = fields(ref).claim(name);
    if (fields(ref).spilled()) spills_end_ = std::max(spills_end_, ref + 1);
    return at;
  }

  /// Gives an object that has no fields all of them at once.
  void set_fields(Ref ref, std::span<const Field> all);

  Name label(Ref ref) const {
    return index(ref) < labels_.size() ? labels_[index(ref)] : Name::none;
  }
  void set_label(Ref ref, Name label);

  /// After this, one `add_finalizer` cannot fail.
  void reserve_finalizer() { finalizers_.reserve_more(1); }
  /// `ref` must be the newest object.
  void add_finalizer(Ref ref, Name revives_into) {
    finalizers_.push_back({ref, revives_into, false});
  }
  /// The finalizers of the objects from `ref` on, in id order.
  std::span<Finalizer> finalizers_from(Ref ref) {
    if (finalizers_.empty() || finalizers_.back().object < ref) return {};
    return {std::ranges::lower_bound(finalizers_, ref, {}, &Finalizer::object), finalizers_.end()};
  }
  std::span<const Finalizer> finalizers() const { return finalizers_; }
  const Finalizer* finalizer(Ref ref) const {
    const Finalizer* found = std::ranges::lower_bound(finalizers_, ref, {}, &Finalizer::object);
    return found != finalizers_.end() && found->object == ref ? found : nullptr;
  }

  /// Frees the objects from `first` on that are not in `survivors`, and slides the rest down to
  /// close the gaps. References to them are the caller's to update.
  template <class Survivors>
  void compact(Ref first, const Survivors& survivors);

  void trim();
  void shrink_to_fit();
  void swap(Objects& other) noexcept;

 private:
  Table<Header> headers_;
  Table<Fields> fields_;
  Table<Name> labels_;  // may stop short of the newest objects
  Table<Finalizer> finalizers_;
  Ref spills_end_ = Ref::first;  // no object from here on has spilled fields
  Id last_id_ = 0;
  mutable IdIndex id_index_;
};

template <class Survivors>
void Objects::compact(Ref first, const Survivors& survivors) {
  if (spills_end_ > first) {
    for (Ref ref = first; ref < spills_end_; ++ref) {
      if (fields(ref).spilled() && !survivors.contains(ref)) fields(ref).release();
    }
    spills_end_ = survivors.new_ref(spills_end_);
  }

  if (const Ref labels_end{static_cast<std::uint32_t>(labels_.size())}; labels_end > first) {
    std::size_t kept = index(first);
    for (Ref ref = first; ref < labels_end; ++ref) {
      if (survivors.contains(ref)) labels_[kept++] = labels_[index(ref)];
    }
    labels_.truncate(kept);
  }

  if (const auto affected = finalizers_from(first); !affected.empty()) {
    std::size_t kept = finalizers_.size() - affected.size();
    for (Finalizer finalizer : affected) {
      if (!survivors.contains(finalizer.object)) continue;
      finalizer.object = survivors.new_ref(finalizer.object);
      finalizers_[kept++] = finalizer;
    }
    finalizers_.truncate(kept);
  }

  Ref next = first;
  survivors.for_each_from(first, [&](Ref ref) {
    header(next) = header(ref);
    fields(next) = fields(ref);
    ++next;
  });
  headers_.truncate(index(next));
  fields_.truncate(index(next));
  id_index_.objects_moved_from(first);
}

}  // namespace hl
