#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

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

// The same, but returns nothing for a file of more than `most_bytes`. A file whose size is known is
// then not read at all, and a pipe only until it passes the limit.
std::optional<Input> read_input_within(const std::string& path, std::size_t most_bytes);

// Reads standard input a line at a time. As in a lab, a line ends with LF, CRLF or CR.
class InputLines {
 public:
  // The next line, or nothing at the end. Throws as `read_input` does.
  std::optional<std::string> next();

 private:
  bool after_carriage_return_ = false;
};

std::string_view without_byte_order_mark(std::string_view text);

// `text` without a byte-order mark, and with every line ended by LF, the last one included.
std::string with_line_feeds(std::string_view text);

}  // namespace heaplab_cli
