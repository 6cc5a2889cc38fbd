#pragma once

#include <span>

#include "lab/value.hpp"

namespace hl {

using Words = std::span<const std::string_view>;

/// One key of an operation's options. Checks, defaults, `help` and hints all follow from this.
struct Option {
  enum class Type : std::uint8_t { integer, boolean, choice, text, object, seed, map, list };

  std::string_view name;
  Type type;
  std::string_view summary;
  std::string_view fallback{};  // the default, as a lab would write it
  std::uint64_t least = 0;
  std::uint64_t most = max_bytes;
  Words choices{};
  Words only_for{};  // the collectors that take it, if not all do
  bool nullable = false;
  std::span<const Option> (*items)() = nullptr;  // the keys of each record in a list

  Value default_value() const { return fallback.empty() ? Value() : read_bare_word(fallback); }
  bool is_for(std::string_view collector) const {
    return only_for.empty() || std::ranges::count(only_for, collector) != 0;
  }
  bool accepts(const Value& value) const;
};

/// The options that an operation was given, read with their defaults.
class Options {
 public:
  Options() = default;
  /// `given` is a record, or null.
  Options(const Value* given, std::span<const Option> declared)
      : given_(given), declared_(declared) {}

  /// The first key that is unknown, is not for this collector, or has a value that it cannot take.
  std::optional<std::string_view> find_fault(std::string_view collector = {}) const;

  /// Null if it was left out.
  const Value* given(std::string_view name) const {
    return given_ != nullptr ? given_->find(name) : nullptr;
  }

  // These are for options without faults.
  std::optional<std::uint64_t> number(std::string_view name) const;
  /// 0 if it has no value.
  std::uint64_t whole(std::string_view name) const { return number(name).value_or(0); }
  bool flag(std::string_view name) const { return given(name) != nullptr && *given(name) == true; }
  std::string_view text(std::string_view name) const {
    return given(name) != nullptr ? given(name)->text() : declared(name).fallback;
  }
  /// Its position among the choices.
  std::size_t choice(std::string_view name) const {
    const Words choices = declared(name).choices;
    return std::ranges::find(choices, text(name)) - choices.begin();
  }

 private:
  const Option& declared(std::string_view name) const {
    return *std::ranges::find(declared_, name, &Option::name);
  }

  const Value* given_ = nullptr;
  std::span<const Option> declared_;
};

}  // namespace hl
