#pragma once

#include <boost/json/value.hpp>
#include <charconv>
#include <concepts>
#include <cstring>
#include <string_view>

#include "heap/table.hpp"
#include "heap/types.hpp"

namespace hl {

/// Writes JSON straight into one buffer, adding the commas. Answers can hold millions of ids, too
/// many to build as values first.
class JsonWriter {
 public:
  /// No number, id, boolean or error takes more, with its comma.
  static constexpr std::size_t longest_scalar = 32;

  std::size_t size() const { return bytes_.size(); }
  std::string_view text_from(std::size_t start) const {
    return {bytes_.data() + start, size() - start};
  }
  void truncate(std::size_t size) { bytes_.truncate(size); }

  void clear() {
    bytes_.clear();
    bytes_.trim();
    set_aside_ = 0;
  }

  /// Keeps room that writes leave alone until `release` hands it to them. It lets an answer be
  /// finished after the host has run out of memory.
  void set_aside(std::size_t count) {
    bytes_.reserve_more(set_aside_ + count);
    set_aside_ += count;
  }
  void release(std::size_t count) { set_aside_ -= count; }

  /// Ends the text with a NUL.
  const char* finish() {
    append('\0');
    return bytes_.data();
  }

  void begin_array() { raw("["); }
  void end_array() { append(']'); }
  void begin_object() { raw("{"); }
  void end_object() { append('}'); }
  JsonWriter& key(std::string_view name) {
    text(name);
    append(':');
    return *this;
  }

  void null() { raw("null"); }
  void boolean(bool value) { value ? raw("true") : raw("false"); }
  void number(std::uint64_t value) {
    char* at = begin_value(max_digits);
    end_value(std::to_chars(at, at + max_digits, value).ptr);
  }
  /// Id 0 is null.
  [[gnu::flatten]] void id(Id value) {
    if (value == 0) return null();
    char* at = begin_value(max_digits + 3);
    *at++ = '"';
    *at++ = 'o';
    // The 32-bit conversion is the quicker, and nearly every id fits.
    const auto narrow = static_cast<std::uint32_t>(value);
    at = (narrow == value ? std::to_chars(at, at + max_digits, narrow)
                          : std::to_chars(at, at + max_digits, value))
             .ptr;
    *at++ = '"';
    end_value(at);
  }
  void text(std::string_view value);
  void value(const boost::json::value& value);

  /// `json` must be a whole value, or the start of one.
  void raw(std::string_view json) {
    char* at = begin_value(json.size());
    std::memcpy(at, json.data(), json.size());
    end_value(at + json.size());
  }

  template <class Range, class WriteItem>
  void array(const Range& items, WriteItem&& write_item) {
    begin_array();
    for (const auto& item : items) write_item(item);
    end_array();
  }

  /// The most that `text` can write for a string of this length.
  static constexpr std::size_t longest_text(std::size_t length) { return 6 * length + 3; }

 private:
  static constexpr std::size_t max_digits = 20;

  void append(char c) {
    bytes_.reserve_more(1 + set_aside_);
    bytes_.push_back(c);
  }

  char* begin_value(std::size_t longest) {
    bytes_.reserve_more(longest + 1 + set_aside_);
    const char previous = bytes_.empty() ? '[' : bytes_.back();
    char* at = bytes_.end();
    if (previous != '[' && previous != '{' && previous != ':') *at++ = ',';
    return at;
  }
  void end_value(const char* end) { bytes_.extend_to(end); }

  Table<char> bytes_;
  std::size_t set_aside_ = 0;
};

}  // namespace hl
