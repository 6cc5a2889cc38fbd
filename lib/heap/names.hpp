#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "heap/types.hpp"

namespace hl {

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
    const auto found = by_text_.find(text);
    return found == by_text_.end() ? Name::none : found->second;
  }

  std::string_view text(Name name) const { return entries_[index(name) - 1].text(); }

  /// One more than the largest name given out.
  std::size_t bound() const { return entries_.size() + 1; }

  /// Roughly the host memory in use.
  std::size_t footprint() const { return footprint_; }

  /// Forgets each name whose index is false in `used`, so that its number can be given out again.
  void keep_only(const std::vector<bool>& used);

 private:
  struct Entry {
    std::unique_ptr<char[]> bytes;  // null while the number is free
    std::size_t length = 0;
    std::string_view text() const { return {bytes.get(), length}; }
  };

  /// Most names are a few letters long, and general string hashes are slow to start on those.
  struct Hash {
    std::size_t operator()(std::string_view text) const {
      if (text.size() > 8 || text.empty()) return boost::hash<std::string_view>()(text);
      const auto byte = [&](std::size_t at) -> std::uint32_t { return text[at] & 0xff; };
      std::uint32_t head = byte(0) | byte(text.size() / 2) << 8;
      std::uint32_t tail = byte(text.size() - 1);
      if (text.size() >= 4) {
        std::memcpy(&head, text.data(), 4);
        std::memcpy(&tail, text.data() + text.size() - 4, 4);
      }
      const std::uint64_t mixed = (std::uint64_t{head} << 32 | tail) * 0x9e3779b97f4a7c15;
      return static_cast<std::size_t>((mixed ^ mixed >> 32) + text.size());
    }
  };
  static constexpr std::size_t overhead_per_name = 64;

  Name add(std::string_view text);

  std::vector<Entry> entries_;
  std::vector<Name> free_;
  boost::unordered_flat_map<std::string_view, Name, Hash> by_text_;
  std::size_t footprint_ = 0;
};

}  // namespace hl
