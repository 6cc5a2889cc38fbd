#pragma once

#include <concepts>
#include <ranges>

#include "lab/answer_quota.hpp"
#include "lab/value.hpp"

namespace hl {

/// Receives a result piece by piece, so that one of any length needs no second copy. One kind
/// builds a `Value`, and another writes a response.
class Writer {
 public:
  /// No id, boolean, whole number or error takes more of a response.
  static constexpr std::size_t longest_scalar = 32;

  explicit Writer(AnswerQuota& its_quota) : quota(its_quota) {}
  virtual ~Writer() = default;

  AnswerQuota& quota;

  /// The bytes that the response has so far.
  virtual std::size_t size() const = 0;
  /// Takes back the result that began at this size.
  virtual void truncate(std::size_t size) = 0;

  virtual void null() = 0;
  virtual void boolean(bool value) = 0;
  virtual void number(std::uint64_t value) = 0;
  virtual void text(std::string_view value) = 0;
  virtual void scalar(Scalar value) = 0;
  virtual void id(Id value) = 0;  // 0 is null
  virtual void ids(const IdList& list) = 0;
  virtual void error(Error reason) = 0;
  virtual void begin_list() = 0;
  virtual void end_list() = 0;
  virtual void begin_record() = 0;
  virtual void key(std::string_view name) = 0;
  /// For a key in the source code, which needs no escapes.
  virtual void fixed_key(std::string_view name) { key(name); }
  virtual void end_record() = 0;

  void begin_result() { quota.begin_result(size()); }
  /// Pays for what is written, and for `unwritten` bytes more.
  Error pay(std::uint64_t unwritten = 0) { return quota.pay(size() + unwritten); }

  /// Replaces the result that began at `start` with an error.
  void fail(std::size_t start, Error reason) {
    quota.note_abandoned(size() + longest_scalar);
    truncate(start);
    error(reason);
  }

  /// The bytes that a list of ids takes in a response.
  static std::uint64_t size_of(const IdList& list);

  // Shorthands. A function stands for what it writes, and an empty optional for null.

  void put(const Value& value);
  void put(std::string_view value) { text(value); }
  void put(const std::string& value) { text(value); }
  void put(const char* value) { text(value); }
  void put(bool value) { boolean(value); }
  void put(std::integral auto value) { number(value); }
  void put(ObjectId object) { id(object.id); }
  void put(const IdList& list) { ids(list); }
  void put(Scalar value) { scalar(value); }
  void put(const Amount& amount) { record("objects", amount.objects, "bytes", amount.bytes); }
  void put(std::invocable auto&& write) { static_cast<void>(write()); }
  template <class T>
  void put(const std::optional<T>& value) {
    value ? put(*value) : null();
  }
  template <class T>
  void put(const std::vector<T>& items) {
    list(items, [&](const T& item) { put(item); });
  }

  /// Keys and their values in turn.
  void members() {}
  template <class Key>
  void members(const Key& name, const auto& value, const auto&... rest) {
    std::is_array_v<Key> ? fixed_key(std::data(name)) : key(name);
    put(value);
    members(rest...);
  }
  void record(const auto&... keys_and_values) {
    begin_record();
    members(keys_and_values...);
    end_record();
  }

  /// Stops early if an item cannot be paid for.
  void list(const std::ranges::range auto& items, auto&& write_item) {
    begin_list();
    for (const auto& item : items) {
      if (failed(pay())) break;
      write_item(item);
    }
    end_list();
  }
};

}  // namespace hl
