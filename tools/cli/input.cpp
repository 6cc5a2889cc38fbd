#include "input.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string_view>
#include <utility>

#include "descriptor.hpp"
#include "failure.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

constexpr std::size_t max_bytes = std::size_t{1} << 30;
constexpr std::string_view too_large = "it is larger than the limit of 1 GiB";

[[noreturn]] void refuse(std::string_view name, std::string_view cause) {
  throw Failure("heaplab: cannot read " + printable(name) + ": " + std::string(cause));
}

std::optional<Input> read_all(std::FILE* file, const std::string& name, std::size_t most_bytes) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0) refuse(name, std::strerror(errno));
  if (S_ISDIR(status.st_mode)) refuse(name, "it is a directory");
  if (static_cast<std::uintmax_t>(status.st_size) > most_bytes) return std::nullopt;

  Input input{.name = name, .text = {}};
  input.text.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 65536> block{};
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) refuse(name, std::strerror(errno));
    // A pipe's size is only known by reading it.
    if (input.text.size() + count > most_bytes) return std::nullopt;
    input.text.append(block.data(), count);
  }
  return input;
}

}  // namespace

std::optional<Input> read_input_within(const std::string& path, std::size_t most_bytes) {
  if (path == "-") return read_all(stdin, standard_input_name, most_bytes);
  const OpenFile file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse(path, std::strerror(errno));
  return read_all(file.get(), path, most_bytes);
}

Input read_input(const std::string& path) {
  std::optional<Input> input = read_input_within(path, max_bytes);
  if (!input) refuse(path == "-" ? standard_input_name : path, too_large);
  return std::move(*input);
}

std::optional<std::string> InputLines::next() {
  std::string line;
  for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) {
    // A line is answered at its CR, without waiting to see whether an LF follows.
    if (std::exchange(after_carriage_return_, byte == '\r') && byte == '\n') continue;
    if (byte == '\n' || byte == '\r') return line;
    if (line.size() == max_bytes) refuse(standard_input_name, too_large);
    line += static_cast<char>(byte);
  }
  if (std::ferror(stdin) != 0) refuse(standard_input_name, std::strerror(errno));
  if (line.empty()) return std::nullopt;
  return line;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\uFEFF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string with_line_feeds(std::string_view text) {
  std::string lines(without_byte_order_mark(text));
  boost::replace_all(lines, "\r\n", "\n");
  std::ranges::replace(lines, '\r', '\n');
  if (!lines.empty() && !lines.ends_with('\n')) lines += '\n';
  return lines;
}

}  // namespace heaplab_cli
