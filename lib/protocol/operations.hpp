#pragma once

#include "lab/vocabulary.hpp"

namespace hl {

struct Classroom;

/// An argument that has passed its check. Null, and an optional one left out, are all zeros.
struct Argument {
  Word word;
  Ref object;
  std::string_view text;
};

inline constexpr std::size_t max_parameters = 5;
using Arguments = std::array<Argument, max_parameters>;

/// What one operation runs with.
struct Invocation {
  Machine& machine;
  const Program& program;
  Writer& out;
  Classroom* classroom;  // null in a sandbox, which may start no sandbox of its own
  Options options{};     // those that it was given, if it takes any
  Outcome outcome{};

  Error blame(std::string_view option, Error error = Error::invalid_setting) {
    outcome.option = option;
    return error;
  }
};

/// Calls the machine and writes the result. After an error, what it wrote is discarded. So one that
/// changes something, and writes more than a scalar, must write first.
using Handler = Error(Invocation& call, const Arguments& arguments);

struct Operation : Signature {
  enum Trait : std::uint8_t {
    plain,
    needs_frame,
    loops,  // its first argument counts rounds
  };

  Handler* run;
  Trait trait = plain;
};

std::span<const Operation> all_operations();
const Operation* find_operation(std::string_view name);

}  // namespace hl
