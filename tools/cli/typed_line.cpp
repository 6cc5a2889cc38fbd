#include "typed_line.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "failure.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view without_leading_blanks(std::string_view text) {
  return text.substr(std::min(text.size(), text.find_first_not_of(blanks)));
}

// Removes `word` from the start of `text`, if it is a whole word there.
bool take_word(std::string_view& text, std::string_view word) {
  if (text.substr(0, text.find_first_of(blanks)) != word) return false;
  text = without_leading_blanks(text.substr(word.size()));
  return true;
}

// Whether all that is left is --force, a comment, both or nothing.
bool is_ending(std::string_view text, bool& force) {
  text = without_leading_blanks(text);
  const bool forced = take_word(text, "--force");
  if (!text.empty() && !take_word(text, "#")) return false;
  force = force || forced;
  return true;
}

}  // namespace

std::vector<std::string> words_of(std::string_view line) {
  std::istringstream stream{hl::lowercase(line)};
  std::vector<std::string> words;
  for (std::string word; stream >> word && !word.starts_with('#');) words.push_back(word);
  return words;
}

std::string_view after_first_word(std::string_view line) {
  line = without_leading_blanks(line);
  return without_leading_blanks(line.substr(std::min(line.size(), line.find_first_of(blanks))));
}

FileArgument read_file_argument(std::string_view text) {
  FileArgument file;
  text = without_leading_blanks(text);
  file.force = take_word(text, "--force");
  if (text.starts_with('"') || text.starts_with('\'')) {
    const std::size_t end = text.find(text.front(), 1);
    if (end == std::string_view::npos || !is_ending(text.substr(end + 1), file.force))
      throw Failure("A file's name that starts with a quote must end with the same quote.");
    file.path = text.substr(1, end - 1);
  } else if (!is_ending(text, file.force)) {
    // Blanks belong to the path, unless only the ending follows them.
    for (bool in_blanks = false; !text.empty(); text.remove_prefix(1)) {
      const bool is_blank = blanks.find(text.front()) != std::string_view::npos;
      if (!std::exchange(in_blanks, is_blank) && is_blank && is_ending(text, file.force)) break;
      if (text.front() == '\\' && text.size() > 1) text.remove_prefix(1);
      file.path += text.front();
    }
  }
  const std::string_view home = environment("HOME");
  if (!home.empty() && (file.path == "~" || file.path.starts_with("~/")))
    file.path.replace(0, 1, home);
  return file;
}

std::size_t find_redirection(std::string_view line) {
  bool in_quotes = false;
  int depth = 0;
  for (std::size_t at = 1; at < line.size(); ++at) {
    const char character = line[at];
    if (character == '"') in_quotes = !in_quotes;
    if (in_quotes) {
      if (character == '\\') ++at;
      continue;
    }
    if (character == '{') ++depth;
    if (character == '}') --depth;
    if (depth == 0 && (character == '#' || character == '=')) break;
    if (depth == 0 && character == '>') return at;
  }
  return std::string_view::npos;
}

}  // namespace heaplab_cli
