#pragma once

#include <charconv>
#include <cstring>

#include "lab/writer.hpp"

namespace hl {

/// Writes a response as JSON, straight into one buffer, adding the commas.
class JsonWriter final : public Writer {
 public:
  using Writer::Writer;

  /// The most that `text` can write for a string of this length.
  static constexpr std::size_t longest_text(std::size_t length) { return 6 * length + 3; }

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

  std::size_t size() const override { return bytes_.size(); }
  void truncate(std::size_t size) override { bytes_.truncate(size); }

  void null() override { raw("null"); }
  void boolean(bool value) override { value ? raw("true") : raw("false"); }
  void number(std::uint64_t value) override {
    char* at = begin_value(max_digits);
    end_value(std::to_chars(at, at + max_digits, value).ptr);
  }
  void id(Id value) override {
    if (value == 0) return null();
    char* at = begin_value(max_digits + 3);
    *at++ = '"';
    *at++ = 'o';
    at = std::to_chars(at, at + max_digits, value).ptr;
    *at++ = '"';
    end_value(at);
  }
  void text(std::string_view value) override;
  void scalar(Scalar value) override;
  void ids(const IdList& list) override;
  void error(Error reason) override { text(hl::text(reason)); }

  void begin_list() override { raw("["); }
  void end_list() override { append(']'); }
  void begin_record() override { raw("{"); }
  void end_record() override { append('}'); }
  void key(std::string_view name) override {
    text(name);
    append(':');
  }
  void fixed_key(std::string_view name) override {
    char* at = begin_value(name.size() + 3);
    *at++ = '"';
    at = std::ranges::copy(name, at).out;
    *at++ = '"';
    *at++ = ':';
    end_value(at);
  }

 private:
  static constexpr std::size_t max_digits = 20;

  void raw(std::string_view json) {
    char* at = begin_value(json.size());
    std::memcpy(at, json.data(), json.size());
    end_value(at + json.size());
  }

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
