#pragma once

#include <string>
#include <string_view>

namespace heaplab_cli {

// Buffered standard output. Both throw Failure when it cannot be written, as on a full disk.
void print(std::string_view text);
void flush_output();

// On one line, with nothing in it that a terminal would obey.
void print_json(std::string_view json);

// Writes a line to standard error, after whatever was printed before it.
void print_error(std::string_view message);

}  // namespace heaplab_cli
