#include "child.hpp"

#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace heaplab_cli {
namespace {

constexpr std::size_t errors_kept = 1 << 14;

// Appends what is waiting, and closes the pipe at its end.
void read_from(Descriptor& pipe, std::string& text) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(pipe.get(), buffer.data(), buffer.size());
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe.close();
  if (count > 0) text.append(buffer.data(), count);
}

// Writes as much of `input` as the pipe has room for, and removes that from it.
void write_to(Descriptor& pipe, std::string_view& input) {
  // If the program has stopped reading, SIGPIPE would otherwise end this process.
  const auto previous = std::signal(SIGPIPE, SIG_IGN);
  const ssize_t count = write(pipe.get(), input.data(), input.size());
  if (count < 0 && errno == EPIPE) pipe.close();
  std::signal(SIGPIPE, previous);
  if (count > 0) input.remove_prefix(count);
}

}  // namespace

Child::Child(std::vector<std::string> command) : supervisor_(std::move(command)) {}

bool Child::converse(std::string_view input, const std::function<Clock::time_point()>& deadline) {
  constexpr int milliseconds_between_checks = 20;
  auto& [input_pipe, output_pipe, error_pipe] = supervisor_.pipes;
  for (;;) {
    signals_.throw_if_any_came();
    if (input.empty()) input_pipe.close();
    const bool closed = !output_pipe.is_open();
    std::array<pollfd, 3> waits{{{input_pipe.get(), POLLOUT, 0},
                                 {output_pipe.get(), POLLIN, 0},
                                 {error_pipe.get(), POLLIN, 0}}};
    const int ready = poll(waits.data(), waits.size(), milliseconds_between_checks);
    if (waits[0].revents != 0) write_to(input_pipe, input);
    if (waits[1].revents != 0) read_from(output_pipe, output);
    if (waits[2].revents != 0) read_from(error_pipe, errors);
    if (errors.size() > errors_kept) errors.erase(0, errors.size() - errors_kept);
    // After its output closes, keep reading for as long as error messages arrive.
    const bool late = Clock::now() > deadline();
    if (late || (closed && (ready == 0 || !error_pipe.is_open()))) return closed;
  }
}

int Child::finish(std::chrono::milliseconds patience) {
  const int status = supervisor_.finish(patience);
  signals_.throw_if_any_came();
  return status;
}

}  // namespace heaplab_cli
