#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "lab/options.hpp"

namespace hl {

/// What an operation expects in one place. It decides both how a lab's word is read there and which
/// error a wrong argument gives.
enum class Expects : std::uint8_t {
  size,
  count,
  limit,
  object,
  reference,
  value,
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
  Words choices{};
};

/// The kind of result. A set is a list whose order carries no information.
enum class Gives : std::uint8_t {
  done,
  id,
  id_or_null,
  number,
  text,
  id_set,
  set,
  list,
  object,
  value
};

struct Signature {
  std::string_view name;
  std::span<const Parameter> parameters;
  Gives gives;
  std::string_view summary;
  std::span<const Option> options{};  // for its parameter of that kind

  bool gives_id() const { return gives == Gives::id || gives == Gives::id_or_null; }

  /// "alloc size [finalizer]"
  std::string usage() const {
    std::string words(name);
    for (const Parameter& parameter : parameters) {
      words.append(parameter.optional ? " [" : " ")
          .append(parameter.name)
          .append(parameter.optional ? "]" : "");
    }
    return words;
  }
};

}  // namespace hl
