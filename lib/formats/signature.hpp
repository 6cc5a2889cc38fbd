#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "heap/types.hpp"

namespace hl {

/// What an operation expects in one place. It decides both how a lab's word is read there and which
/// error a wrong argument gives.
enum class Expects : std::uint8_t {
  size,
  count,
  limit,
  object,
  reference,
  field,
  name,
  label,
  finalizer,
  flag,
  choice,
  options,
};

constexpr bool takes_object(Expects kind) {
  return kind == Expects::object || kind == Expects::reference;
}
constexpr bool takes_null(Expects kind) {
  return kind == Expects::limit || kind == Expects::reference || kind == Expects::label ||
         kind == Expects::finalizer;
}
constexpr bool takes_text(Expects kind) {
  return takes_object(kind) || kind == Expects::field || kind == Expects::name ||
         kind == Expects::label || kind == Expects::finalizer || kind == Expects::choice;
}

struct Parameter {
  std::string_view name;
  Expects kind;
  bool optional = false;
  std::uint64_t most = max_bytes;  // for numbers
};

/// The kind of result. A set is a list whose order carries no information.
enum class Gives : std::uint8_t { done, id, id_or_null, number, text, id_set, set, list, object };

struct Signature {
  std::string_view name;
  std::span<const Parameter> parameters;
  Gives gives;
  std::string_view summary;
};

/// The operations that exist, as the readers of labs need to know them.
struct Vocabulary {
  const Signature* (*find)(std::string_view name);
  std::span<const std::string_view> names;
};

}  // namespace hl
