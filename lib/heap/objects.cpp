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
  for (Ref ref = Ref::first; ref < end(); ++ref) set_fields(ref, other.fields(ref).all());
}

Objects::~Objects() {
  for (Ref ref = Ref::first; ref < spills_end_; ++ref) fields(ref).release();
}

void Objects::set_fields(Ref ref, std::span<const Field> all) {
  fields(ref) = Fields::copy_of(all);
  if (fields(ref).spilled()) spills_end_ = std::max(spills_end_, ref + 1);
}

void Objects::set_label(Ref ref, Name label) {
  if (index(ref) >= labels_.size()) {
    const std::size_t missing = index(ref) + 1 - labels_.size();
    std::fill_n(labels_.extend(missing), missing, Name::none);
  }
  labels_[index(ref)] = label;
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
