#include "input.hpp"

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string_view>

#include "failure.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

constexpr std::size_t max_bytes = std::size_t{1} << 30;
constexpr std::string_view too_large = "it is larger than the limit of 1 GiB";

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

[[noreturn]] void refuse(std::string_view name, std::string_view cause) {
  throw Failure("heaplab: cannot read " + printable(name) + ": " + std::string(cause));
}

Input read_all(std::FILE* file, const std::string& name) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0) refuse(name, std::strerror(errno));
  if (S_ISDIR(status.st_mode)) refuse(name, "it is a directory");
  if (static_cast<std::uintmax_t>(status.st_size) > max_bytes) refuse(name, too_large);

  Input input{.name = name, .text = {}};
  input.text.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 65536> block{};
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) refuse(name, std::strerror(errno));
    // A pipe's size is only known by reading it.
    if (input.text.size() + count > max_bytes) refuse(name, too_large);
    input.text.append(block.data(), count);
  }
  return input;
}

}  // namespace

Input read_input(const std::string& path) {
  if (path == "-") return read_all(stdin, standard_input_name);
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse(path, std::strerror(errno));
  return read_all(file.get(), path);
}

std::optional<std::string> read_input_line() {
  std::string line;
  for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) {
    if (byte == '\n') return line;
    if (line.size() == max_bytes) refuse(standard_input_name, too_large);
    line += static_cast<char>(byte);
  }
  if (std::ferror(stdin) != 0) refuse(standard_input_name, std::strerror(errno));
  if (line.empty()) return std::nullopt;
  return line;
}

}  // namespace heaplab_cli
