#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lab/value.hpp"
#include "support/table.hpp"

namespace hl {

/// One value of a request or a lab, in eight bytes. Its `Program` holds whatever does not fit.
class Word {
 public:
  enum class Kind : std::uint8_t {
    null,
    boolean,
    integer,      // not negative
    huge,         // a positive integer too large for `integer`
    source_text,  // a string that is in the request as it stands
    copied_text,
    id,     // what a lab's name stood for
    other,  // any other `Value`
    // These two start an operation, and count the words after them.
    list,
    not_a_list,
  };
  static constexpr unsigned payload_bits = 60;

  Word() = default;
  Word(Kind kind, std::uint64_t payload) : bits_(payload << 4 | static_cast<unsigned>(kind)) {}

  Kind kind() const { return static_cast<Kind>(bits_ & 15); }
  std::uint64_t payload() const { return bits_ >> 4; }
  bool is_text() const { return kind() == Kind::source_text || kind() == Kind::copied_text; }

 private:
  std::uint64_t bits_ = 0;
};

/// One operation as it was written, well formed or not.
struct Call {
  std::span<Word> words;
  bool is_list;

  bool has_name() const { return is_list && !words.empty() && words.front().is_text(); }
};

/// A decoded request. All of it is decoded before any of it runs, so a fault on the last line
/// leaves the heap untouched. It refers to the request's text, which must outlive it.
class Program {
 public:
  class Iterator {
   public:
    explicit Iterator(Word* start) : start_(start) {}
    Call operator*() const {
      return {{start_ + 1, static_cast<std::size_t>(start_->payload())},
              start_->kind() == Word::Kind::list};
    }
    Iterator& operator++() {
      start_ += start_->payload() + 1;
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    Word* start_;
  };

  Iterator begin() { return Iterator(words_.begin()); }
  Iterator end() { return Iterator(words_.end()); }
  std::size_t size() const { return calls_; }

  std::string_view text(Word word) const {
    const char* base = word.kind() == Word::Kind::source_text ? source_.data() : texts_.data();
    return {base + (word.payload() >> length_bits),
            static_cast<std::size_t>(word.payload() & ((1U << length_bits) - 1))};
  }
  const Value& other(Word word) const { return others_[word.payload()]; }
  Value to_value(Word word) const;
  /// A list of its words, unless it is not a list.
  Value to_value(Call call) const;

  /// Empties the program, ready to be built from `source`.
  void reset(std::string_view source) noexcept;

  void expect_words(std::size_t count) { words_.reserve_more(count); }

  void begin_call() {
    call_start_ = words_.size();
    words_.push_back({});
  }
  void end_call(Word::Kind kind = Word::Kind::list) {
    words_[call_start_] = {kind, words_.size() - call_start_ - 1};
    ++calls_;
  }

  void add_null() { words_.push_back({Word::Kind::null, 0}); }
  void add_boolean(bool value) { words_.push_back({Word::Kind::boolean, value ? 1U : 0U}); }
  void add_integer(std::uint64_t value) {
    if (value >> Word::payload_bits != 0) return add_other(value, Word::Kind::huge);
    words_.push_back({Word::Kind::integer, value});
  }
  void add_text(std::string_view text) {
    const std::uintptr_t offset = address(text) - address(source_);
    if (offset >= source_.size()) return add_copied_text(text);
    words_.push_back({Word::Kind::source_text, std::uint64_t{offset} << length_bits | text.size()});
  }
  void add_other(Value value, Word::Kind kind = Word::Kind::other);
  /// As whichever kind of word suits it.
  void add(Value value);

 private:
  static constexpr unsigned length_bits = Word::payload_bits / 2;

  static std::uintptr_t address(std::string_view text) {
    return reinterpret_cast<std::uintptr_t>(text.data());
  }
  void add_copied_text(std::string_view text);

  std::string_view source_;
  Table<Word> words_;
  Table<char> texts_;
  std::vector<Value> others_;
  std::size_t call_start_ = 0;
  std::size_t calls_ = 0;
};

}  // namespace hl
