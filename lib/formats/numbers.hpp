#pragma once

#include <boost/json/value.hpp>
#include <optional>

#include "formats/ids.hpp"

namespace hl {

/// `value` if it is an integer from `least` to `most`. 8.0 and true are not integers.
inline std::optional<std::uint64_t> integer_in(const boost::json::value& value, std::uint64_t least,
                                               std::uint64_t most = max_bytes) {
  if (!value.is_int64() || value.get_int64() < 0) return std::nullopt;
  const auto number = static_cast<std::uint64_t>(value.get_int64());
  return number >= least && number <= most ? std::optional(number) : std::nullopt;
}

/// 0 if it is not an id.
inline Id id_in(const boost::json::value& value) {
  return value.is_string() ? parse_id(value.get_string()) : 0;
}

}  // namespace hl
