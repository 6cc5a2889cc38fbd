#pragma once

#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hl {

/// A text that `Names` has interned: a field's or a variable's name, a label or a value.
enum class Name : std::uint32_t { none = 0 };

constexpr std::uint32_t index(Name name) { return static_cast<std::uint32_t>(name); }

/// Gives each distinct text a small number, so that the heap stores and compares no strings.
class Names {
 public:
  /// Names fit in this many bits, which leaves a field room for its flags.
  static constexpr unsigned bits = 30;

  Name intern(std::string_view text) {
    const Name known = find(text);
    return known != Name::none ? known : add(text);
  }

  /// Name::none if nothing has this name.
  Name find(std::string_view text) const {
    return is_short(text) ? find_in(short_, pack(text)) : find_in(long_, text);
  }

  /// Valid until the next `intern`.
  std::string_view text(Name name) const { return entries_[index(name) - 1].text(); }

  void expect(std::size_t count) {
    entries_.reserve(count);
    short_.reserve(count);
  }

  /// One more than the largest name given out.
  std::size_t bound() const { return entries_.size() + 1; }

  /// Roughly the host memory in use.
  std::size_t footprint() const { return footprint_; }

  /// Forgets each name whose index is false in `used`, so that its number can be given out again.
  void keep_only(const std::vector<bool>& used);

 private:
  struct Entry {
    std::array<char, 7> letters{};           // of a short name
    std::uint8_t length = 0;                 // of a short name
    std::unique_ptr<std::string> long_text;  // stays put when the entry moves, for `long_`

    /// Empty while the number is free.
    std::string_view text() const {
      return long_text ? *long_text : std::string_view(letters.data(), length);
    }
  };

  static bool is_short(std::string_view text) { return text.size() - 1 < 7; }

  /// A short text and its length as one integer, read without a loop. Hashing and comparing
  /// that in place of the text makes stores to a wide object a fifth quicker.
  static std::uint64_t pack(std::string_view text) {
    const std::size_t size = text.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
    const auto one = [&](std::size_t at) { return std::uint64_t{bytes[at]} << 8 * at; };
    const auto four = [&](std::size_t at) {
      return std::uint64_t{boost::endian::load_little_u32(bytes + at)} << 8 * at;
    };
    const std::uint64_t letters =
        size >= 4 ? four(0) | four(size - 4) : one(0) | one(size / 2) | one(size - 1);
    return letters | std::uint64_t{size} << 56;
  }

  static Name find_in(const auto& map, const auto& key) {
    const auto found = map.find(key);
    return found == map.end() ? Name::none : found->second;
  }

  static constexpr std::size_t overhead_per_name = 64;

  Name add(std::string_view text);

  std::vector<Entry> entries_;
  std::vector<Name> free_;
  boost::unordered_flat_map<std::uint64_t, Name> short_;
  boost::unordered_flat_map<std::string_view, Name> long_;
  std::size_t footprint_ = 0;
};

}  // namespace hl
