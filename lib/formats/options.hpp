#pragma once

#include <algorithm>
#include <boost/json/object.hpp>
#include <initializer_list>
#include <optional>

#include "formats/numbers.hpp"

namespace hl {

/// Reads an operation's options, which may all be left out. Ask for each, then check `all_valid`.
class Options {
 public:
  explicit Options(const boost::json::object* given) : given_(given) {}

  const boost::json::value* value(std::string_view key) {
    const boost::json::value* found = given_ != nullptr ? given_->if_contains(key) : nullptr;
    asked_for_ += found != nullptr ? 1 : 0;
    return found;
  }

  std::optional<std::uint64_t> number(std::string_view key, std::uint64_t least,
                                      std::uint64_t most = max_bytes) {
    const boost::json::value* found = value(key);
    const auto number = found != nullptr ? integer_in(*found, least, most) : std::nullopt;
    require(found == nullptr || number);
    return number;
  }

  /// Empty if it was left out.
  std::string_view text(std::string_view key) {
    const boost::json::value* found = value(key);
    const bool usable = found != nullptr && found->is_string() && !found->get_string().empty();
    require(found == nullptr || usable);
    return usable ? std::string_view(found->get_string()) : std::string_view();
  }

  /// Unlike `text`, this takes an empty one.
  std::optional<std::string_view> any_text(std::string_view key) {
    const boost::json::value* found = value(key);
    require(found == nullptr || found->is_string());
    if (found == nullptr || !found->is_string()) return std::nullopt;
    return found->get_string();
  }

  /// The position of the word given among `words`. The first is the default.
  std::size_t choice(std::string_view key, std::initializer_list<std::string_view> words) {
    const std::string_view word = text(key);
    const auto* found = std::ranges::find(words, word);
    require(word.empty() || found != words.end());
    return found != words.end() ? found - words.begin() : 0;
  }

  bool flag(std::string_view key) {
    const boost::json::value* found = value(key);
    require(found == nullptr || found->is_bool());
    return found != nullptr && *found == true;
  }

  void require(bool condition) { valid_ = valid_ && condition; }

  /// False if a value was wrong, or a key was never asked for.
  bool all_valid() const { return valid_ && (given_ == nullptr || asked_for_ == given_->size()); }

 private:
  const boost::json::object* given_;
  std::size_t asked_for_ = 0;
  bool valid_ = true;
};

}  // namespace hl
