#include "terminal.hpp"

#include <langinfo.h>
#include <unistd.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <clocale>
#include <cstdlib>
#include <cwchar>

namespace heaplab_cli {
namespace {

namespace utf = boost::nowide::utf;

struct Character {
  utf::code_point code;
  std::size_t bytes;
};

// A byte that starts no valid sequence counts as one character.
Character first_character(std::string_view text) {
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, next + text.size());
  if (code == utf::illegal || code == utf::incomplete) {
    return {.code = static_cast<unsigned char>(text.front()), .bytes = 1};
  }
  return {.code = code, .bytes = static_cast<std::size_t>(next - text.data())};
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

}  // namespace

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void use_utf8_locale() {
  for (const char* locale : {"", "C.UTF-8", "en_US.UTF-8"}) {
    if (std::setlocale(LC_CTYPE, locale) != nullptr &&
        std::string_view(nl_langinfo(CODESET)) == "UTF-8") {
      return;
    }
  }
}

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

bool wants_colour() {
  return is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
}

std::string valid_utf8(std::string_view text) {
  return utf::convert_string<char>(text.data(), text.data() + text.size());
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) return text.size();
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    const int columns = wcwidth(static_cast<wchar_t>(character.code));
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
    text.remove_prefix(character.bytes);
  }
  return width;
}

std::size_t character_offset(std::string_view text, std::size_t count) {
  std::size_t offset = 0;
  for (; count > 0 && offset < text.size(); --count) {
    offset += first_character(text.substr(offset)).bytes;
  }
  return offset;
}

}  // namespace heaplab_cli
