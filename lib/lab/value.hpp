#pragma once

#include <concepts>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "heap/ids.hpp"
#include "machine/results.hpp"

namespace hl {

/// Any argument or result, for code that handles every operation alike: predictions, transcripts
/// and marking.
class Value {
 public:
  /// A number that is negative, not whole or very large, as it was written.
  struct Numeral {
    std::string text;
  };
  /// A string that a program stored in a field. It is never an id or an error, whatever it says.
  struct Stored {
    std::string text;
  };
  using List = std::vector<Value>;
  using Record = std::vector<std::pair<std::string, Value>>;

  Value() = default;
  Value(std::nullptr_t) {}
  Value(bool flag) : held_(flag) {}
  Value(std::integral auto number) : held_(static_cast<std::uint64_t>(number)) {}
  Value(ObjectId object) : held_(object) {}
  Value(Error error) : held_(error) {}
  Value(const char* text) : held_(std::string(text)) {}
  Value(std::string_view text) : held_(std::string(text)) {}
  Value(std::string text) : held_(std::move(text)) {}
  Value(Numeral number) : held_(std::move(number)) {}
  Value(Stored text) : held_(std::move(text)) {}
  Value(IdList ids) : held_(std::move(ids)) {}
  Value(List items) : held_(std::move(items)) {}
  Value(Record members) : held_(std::move(members)) {}

  /// Null if it holds something else.
  template <class T>
  const T* get() const {
    return std::get_if<T>(&held_);
  }
  template <class T>
  T* get() {
    return std::get_if<T>(&held_);
  }
  template <class T>
  bool is() const {
    return get<T>() != nullptr;
  }
  bool is_null() const { return is<std::monostate>(); }

  // Each of these is empty, or 0, if it holds something else.
  std::span<const Value> items() const {
    return is<List>() ? *get<List>() : std::span<const Value>();
  }
  std::span<const Record::value_type> members() const {
    return is<Record>() ? *get<Record>() : std::span<const Record::value_type>();
  }
  std::string_view text() const {
    return is<std::string>() ? *get<std::string>() : std::string_view();
  }
  /// Of an object, or of a text that spells an id.
  Id id() const { return is<ObjectId>() ? get<ObjectId>()->id : parse_id(text()); }

  /// The string that it is in a result, if it is a text, an id or an error.
  std::optional<std::string> word() const;

  const Value* find(std::string_view key) const;
  /// Null if there is no such member.
  const Value& at(std::string_view key) const;
  /// For finding many members of a long record.
  std::map<std::string_view, const Value*> by_key() const;

  /// Replaces each `IdList` inside with a `List`.
  void expand_ranges();

  /// A record's order does not count, and an id or an error equals its `word`.
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, std::uint64_t, ObjectId, Error, std::string, Numeral, Stored,
               IdList, List, Record>
      held_;
};

/// A bare word of a lab as what it spells: a number, true, false or null, or else a text.
Value read_bare_word(std::string_view word);

/// Of members with the same key, keeps the last one's value in the first one's place.
Value::Record without_repeats(Value::Record members);

}  // namespace hl
