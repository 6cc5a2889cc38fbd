#pragma once

#include <span>
#include <string>

#include "classroom/trial.hpp"

namespace hl::classroom {

/// What the host saw when it ran the student's command on some trials, one a line.
struct Run {
  enum class Ending : std::uint8_t { exited, timed_out, flooded };

  std::string_view output;
  std::string_view errors;
  Ending ending = Ending::exited;
  std::string_view exit;  // in words, such as "exit status 1"
  std::uint64_t milliseconds = 0;
  /// Reads one line of the output. Nothing if it is malformed.
  std::optional<Value> (*decode)(std::string_view line) = nullptr;
};

struct Fault {
  enum class Kind : std::uint8_t { wrong, crash, hang, flood, stray_output, not_fresh };

  Kind kind;
  std::size_t trial;
  std::string detail{};  // the stray line, or the last words of a crash
  Value::List actual{};  // of a wrong trial, up to its first wrong result
};

constexpr std::string_view text(Fault::Kind kind) {
  constexpr std::array<std::string_view, 6> texts{"wrong", "crash",        "hang",
                                                  "flood", "stray output", "not fresh"};
  return texts.at(static_cast<std::size_t>(kind));
}

std::optional<Fault> first_fault(std::span<const Trial> trials, const Run& run);

}  // namespace hl::classroom
