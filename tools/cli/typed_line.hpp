// Reads the REPL's own commands. Every other line is the engine's to read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heaplab_cli {

// The words before any comment, in lower case.
std::vector<std::string> words_of(std::string_view line);

// What follows a line's first word.
std::string_view after_first_word(std::string_view line);

// The file named by the rest of a line, with --force before or after it.
struct FileArgument {
  std::string path;  // empty if there is none
  bool force = false;
};

// A path may contain spaces as they are, or be quoted or escaped as a terminal does for a dropped
// file. A leading ~ is the home folder, and a # on its own starts a comment.
FileArgument read_file_argument(std::string_view text);

// Where the > of `draw ... > FILE` is, outside the options and any comment, or npos.
std::size_t find_redirection(std::string_view line);

}  // namespace heaplab_cli
