#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace heaplab_cli {

// Text from the user, with what an error message needs to point back into it.
struct Input {
  std::string name;
  std::string text;
  std::size_t first_line = 1;
};

inline constexpr const char* standard_input_name = "<stdin>";

// Reads a whole file, or standard input for "-". Throws Failure, also past 1 GiB.
Input read_input(const std::string& path);

// The next line of standard input, or nothing at its end. Throws as `read_input` does.
std::optional<std::string> read_input_line();

}  // namespace heaplab_cli
