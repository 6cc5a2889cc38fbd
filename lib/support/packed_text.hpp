#pragma once

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <string_view>

namespace hl {

/// One to eight bytes as an integer, the first byte lowest, read without a loop or an overrun.
inline std::uint64_t pack_text(std::string_view text) {
  const std::size_t size = text.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
  const auto one = [&](std::size_t at) { return std::uint64_t{bytes[at]} << 8 * at; };
  const auto four = [&](std::size_t at) {
    return std::uint64_t{boost::endian::load_little_u32(bytes + at)} << 8 * at;
  };
  return size >= 4 ? four(0) | four(size - 4) : one(0) | one(size / 2) | one(size - 1);
}

}  // namespace hl
