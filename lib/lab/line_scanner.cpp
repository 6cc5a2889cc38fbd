#include "lab/line_scanner.hpp"

#include "support/literals.hpp"
#include "support/refusal.hpp"

namespace hl {

namespace {

/// Text pasted from a web page or a PDF brings spaces that look ordinary, or cannot be seen at all.
std::size_t space_length(std::string_view rest) {
  const char first = rest.front();
  if (first == ' ' || first == '\t' || first == '\f') return 1;
  if ((first & 0x80) == 0) return 0;
  for (const std::string_view space :
       {"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (rest.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

void LineScanner::fail(std::string_view at, std::string message) {
  if (!fault) fault = Fault{at, std::move(message)};
  rest_.remove_prefix(rest_.size());
}

void LineScanner::skip_space() {
  while (!rest_.empty()) {
    const std::size_t length = space_length(rest_);
    if (length == 0) return;
    rest_.remove_prefix(length);
  }
}

void LineScanner::advance(std::size_t length) {
  rest_.remove_prefix(length);
  unread_ = rest_.size();
  skip_space();
}

bool LineScanner::take(char expected) {
  if (!rest_.starts_with(expected)) return false;
  advance(1);
  return true;
}

std::string_view LineScanner::word_until(std::string_view stops) {
  const bool may_be_quote =
      !rest_.empty() && (rest_.front() == '\'' || (rest_.front() & 0x80) != 0);
  if (auto advice = may_be_quote ? foreign_spelling(rest_) : std::nullopt) {
    fail(rest_, std::move(*advice));
  }
  std::size_t length = 0;
  for (std::string_view ahead = rest_; !ahead.empty(); ahead.remove_prefix(1), ++length) {
    if (space_length(ahead) != 0 || ahead.starts_with("=>")) break;
    if (!stops.empty() && stops.find(ahead.front()) != std::string_view::npos) break;
  }
  const std::string_view word = rest_.substr(0, length);
  advance(length);
  return word;
}

std::string_view LineScanner::bare_word() { return word_until({}); }

/// Some results are several words: "error: object freed", "held by old".
std::string LineScanner::words_until(std::string_view stops) {
  std::string words;
  while (!at_end()) {
    const std::string_view word = word_until(stops);
    if (word.empty()) break;
    words.append(words.empty() ? "" : " ").append(word);
  }
  return words;
}

std::string LineScanner::quoted() {
  std::size_t end = 1;
  while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
  if (end >= rest_.size()) {
    fail(rest_, "this string has no closing \"");
    return {};
  }
  std::optional<std::string> text = read_string_literal(rest_.substr(0, end + 1));
  if (!text) {
    fail(rest_, R"(this string is not valid JSON: write a backslash as \\ and a tab as \t)");
    return {};
  }
  advance(end + 1);
  return std::move(*text);
}

Phrase LineScanner::phrase(std::size_t depth) {
  const std::string_view start = rest_;
  Phrase read;
  if (depth >= max_nesting) {
    fail(start, "lists and objects nest more than 64 deep");
  } else if (take('[')) {
    read.kind = Phrase::Kind::list;
    read_items(read, ']', depth);
  } else if (take('{')) {
    read.kind = Phrase::Kind::object;
    read_items(read, '}', depth);
  } else if (at_quote()) {
    read.kind = Phrase::Kind::quoted;
    read.text = quoted();
  } else {
    read.text = words_until(depth == 0 ? "" : ",]}");
    read.kind = read.text == "?" ? Phrase::Kind::blank : Phrase::Kind::bare;
    if (read.text.empty()) fail(start, "a value is missing here; write one, or ? for a blank");
  }
  return read;
}

void LineScanner::read_items(Phrase& parent, char close, std::size_t depth) {
  while (!fault && !take(close)) {
    if (at_end()) return fail(rest_, std::string("a closing ") + close + " is missing");
    const std::string_view start = rest_;
    if (parent.kind == Phrase::Kind::object) {
      std::string key = at_quote() ? quoted() : words_until(":,]}");
      if (!take(':')) return fail(start, "expected a key, a colon and a value");
      parent.items.push_back(phrase(depth + 1));
      parent.items.back().key = std::move(key);
    } else {
      parent.items.push_back(phrase(depth + 1));
      // No result is a list of sentences, so this is two items.
      const Phrase& item = parent.items.back();
      if (item.kind == Phrase::Kind::bare && item.text.find(' ') != std::string::npos) {
        return fail(start, "put a comma between the items of a list");
      }
    }
    if (!take(',') && !rest_.starts_with(close) && !at_end()) {
      return fail(rest_, std::string("expected a comma or ") + close);
    }
  }
}

}  // namespace hl
