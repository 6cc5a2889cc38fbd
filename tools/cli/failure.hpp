#pragma once

#include <cstdint>
#include <stdexcept>

namespace heaplab_cli {

enum class ExitStatus : std::uint8_t {
  success = 0,
  did_not_pass = 1,
  failure = 2,
  interrupted = 130
};

// Ends a subcommand with ExitStatus::failure. The message is printed as it is, so any user's text
// in it must have been through `printable`.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Ends a subcommand with ExitStatus::interrupted.
class Interruption : public std::exception {};

}  // namespace heaplab_cli
