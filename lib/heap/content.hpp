#pragma once

#include <algorithm>

#include "heap/types.hpp"
#include "support/names.hpp"

namespace hl {

/// A number, a boolean or a string, held in a field. HeapLab never computes with one, so it is kept
/// as it was written and comes back exactly.
struct Scalar {
  std::string_view text;
  bool is_string;
};

/// What a field holds: nothing, a reference, a weak reference or a scalar.
///
/// As in many runtimes, tag bits tell these apart. An ordinary, strong reference has no tag, and a
/// tag makes the word negative, so a collector finds what to follow with one comparison.
class Content {
 public:
  Content() = default;
  Content(Ref strong) : bits_(index(strong)) {}

  static Content weak_reference(Ref target) {
    return target == Ref::null ? Content(target) : Content(weak_tag | index(target));
  }

  /// A scalar is interned like a name, after a letter for its type.
  static Content of(Scalar scalar, Names& names) {
    const Name name = names.intern((scalar.is_string ? "s" : "n") + std::string(scalar.text));
    return Content(scalar_tag | index(name));
  }

  bool is_null() const { return bits_ == 0; }
  bool is_weak() const { return (bits_ & scalar_tag) == weak_tag; }
  bool is_scalar() const { return bits_ >= scalar_tag; }

  /// Whether it is a strong reference to `first` or a later object.
  bool leads_to_or_past(Ref first) const {
    return static_cast<std::int32_t>(bits_) >= static_cast<std::int32_t>(first);
  }

  /// It must hold a strong reference.
  Ref as_strong() const { return Ref{bits_}; }

  // Each of these is null, or none, if it holds something else.
  Ref strong() const { return Ref(std::max(static_cast<std::int32_t>(bits_), 0)); }
  Ref weak() const { return is_weak() ? target() : Ref::null; }
  Ref target() const { return is_scalar() ? Ref::null : Ref{bits_ & ~scalar_tag}; }
  Name interned_scalar() const { return is_scalar() ? Name{bits_ & ~scalar_tag} : Name::none; }

  /// It must hold one. Valid until the next `intern`.
  Scalar scalar(const Names& names) const {
    const std::string_view text = names.text(interned_scalar());
    return {text.substr(1), text.front() == 's'};
  }

 private:
  static constexpr std::uint32_t weak_tag = 2U << Names::bits;
  static constexpr std::uint32_t scalar_tag = 3U << Names::bits;

  explicit Content(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

}  // namespace hl
