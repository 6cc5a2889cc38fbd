#pragma once

#include <string>
#include <string_view>

namespace heaplab_cli {

// Buffered standard output. Both throw Failure when it cannot be written, as on a full disk.
void print(std::string_view text);
void flush_output();

// To a file, or to standard output if the path is empty.
void print_or_save(const std::string& path, std::string_view bytes);

// Throws Failure if the two paths are one file.
void refuse_to_overwrite(const std::string& output, const std::string& input);

// On one line, with nothing in it that a terminal would obey.
void print_json(std::string_view json);

// Writes a line to standard error, after whatever was printed before it.
void print_error(std::string_view message);

}  // namespace heaplab_cli
