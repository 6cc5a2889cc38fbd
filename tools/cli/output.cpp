#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "failure.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

[[noreturn]] void fail_to_write() {
  if (errno == EINTR) {
    // Only the REPL catches Ctrl-C while it prints, and it goes on afterwards.
    std::clearerr(stdout);
    throw Interruption();
  }
  const std::string cause = std::strerror(errno);
  throw Failure("heaplab: cannot write the output: " + cause);
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_write();
}

void print_json(std::string_view json) {
  // In pieces, each cut at a comma so that no character is split: an answer can be gigabytes.
  while (!json.empty()) {
    const std::string_view piece = json.substr(0, json.find(',', 1 << 16));
    print(printable(piece));
    json.remove_prefix(piece.size());
  }
  print("\n");
}

void print_error(std::string_view message) {
  if (std::fflush(stdout) != 0 && errno == EINTR) std::clearerr(stdout);
  std::fwrite(message.data(), 1, message.size(), stderr);
  std::fputc('\n', stderr);
}

}  // namespace heaplab_cli
