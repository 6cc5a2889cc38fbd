#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lab/phrase.hpp"

namespace hl {

/// Reads the parts of one line of a text lab. After a fault it is at the end of the line.
class LineScanner {
 public:
  struct Fault {
    std::string_view at;
    std::string message;
  };

  explicit LineScanner(std::string_view line) : rest_(line) { skip_space(); }

  /// Whether only a comment, or nothing, is left.
  bool at_end() const { return rest_.empty() || rest_.front() == '#'; }
  bool at_arrow() const { return rest_.starts_with("=>"); }
  bool at_quote() const { return rest_.starts_with('"'); }
  bool at_object() const { return rest_.starts_with('{'); }
  std::string_view rest() const { return rest_; }

  /// The text from `start`, an earlier `rest`, to the end of the last thing read.
  std::string_view since(std::string_view start) const {
    return start.substr(0, start.size() - unread_);
  }

  void skip_arrow() { advance(2); }
  std::string_view bare_word();
  std::string quoted();
  Phrase phrase(std::size_t depth = 0);

  void fail(std::string_view at, std::string message);
  std::optional<Fault> fault;

 private:
  void skip_space();
  void advance(std::size_t length);
  bool take(char expected);
  std::string_view word_until(std::string_view stops);
  std::string words_until(std::string_view stops);
  void read_items(Phrase& parent, char close, std::size_t depth);

  std::string_view rest_;
  std::size_t unread_ = rest_.size();  // after the last thing read, the space after it included
};

}  // namespace hl
