#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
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
  static constexpr std::size_t overhead_per_name = 64;

  Name add(std::string_view text);

  std::vector<Entry> entries_;
  std::vector<Name> free_;
  boost::unordered_flat_map<std::string_view, Name> by_text_;
  std::size_t footprint_ = 0;
};

}  // namespace hl
