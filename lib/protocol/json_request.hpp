#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "lab/vocabulary.hpp"

namespace hl {

/// Decodes a JSON array of operations. It is kept between requests so that a small one allocates
/// nothing.
class RequestDecoder {
 public:
  enum class Dialect : std::uint8_t { strict, lab };  // a lab may have comments and trailing commas

  RequestDecoder(Program& program, Dialect dialect, const Heartbeat& heartbeat);
  ~RequestDecoder();

  Refused decode(std::string_view request);

  /// The line on which each operation starts, for a request that `decode` has accepted.
  std::vector<std::uint32_t> find_lines(std::string_view request);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace hl
