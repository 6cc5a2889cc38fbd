#include "heap/objects.hpp"

namespace hl {

Objects::Objects() {
  headers_.push_back({});
  fields_.push_back({});
}

// Delegates, so that the destructor frees the spills copied so far if a later one fails.
Objects::Objects(const Objects& other) : Objects() {
  headers_ = other.headers_;
  labels_ = other.labels_;
  finalizers_ = other.finalizers_;
  last_id_ = other.last_id_;
  fields_.assign(other.fields_.size(), {});
  for (Slot slot = Slot::first; slot < end(); ++slot) set_fields(slot, other.fields(slot).all());
}

Objects::~Objects() {
  for (Slot slot = Slot::first; slot < spills_end_; ++slot) fields(slot).release();
}

void Objects::set_fields(Slot slot, std::span<const Field> all) {
  fields(slot) = Fields::copy_of(all);
  if (fields(slot).spilled()) spills_end_ = std::max(spills_end_, slot + 1);
}

void Objects::set_label(Slot slot, Name label) {
  if (index(slot) >= labels_.size()) {
    const std::size_t missing = index(slot) + 1 - labels_.size();
    std::fill_n(labels_.extend(missing), missing, Name::none);
  }
  labels_[index(slot)] = label;
}

const Finalizer* Objects::finalizer(Slot slot) const {
  const Finalizer* found = std::ranges::lower_bound(finalizers_, slot, {}, &Finalizer::object);
  return found != finalizers_.end() && found->object == slot ? found : nullptr;
}

void Objects::swap(Objects& other) noexcept {
  std::swap(headers_, other.headers_);
  std::swap(fields_, other.fields_);
  std::swap(labels_, other.labels_);
  std::swap(finalizers_, other.finalizers_);
  std::swap(spills_end_, other.spills_end_);
  std::swap(last_id_, other.last_id_);
  std::swap(id_index_, other.id_index_);
}

void Objects::trim() {
  headers_.trim();
  fields_.trim();
  labels_.trim();
  finalizers_.trim();
}

void Objects::shrink_to_fit() {
  headers_.shrink_to_fit();
  fields_.shrink_to_fit();
}

}  // namespace hl
