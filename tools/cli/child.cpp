#include "child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "failure.hpp"
#include "interrupt.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it

namespace heaplab_cli {
namespace {

constexpr std::size_t errors_kept = 1 << 14;

// Appends what is waiting. False at the end of the stream.
bool receive(int pipe, std::string& text) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(pipe, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace

Child::Child(std::vector<std::string> command) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::array<int, 3> far_ends{};
  for (int stream = 0; stream < 3; ++stream) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    pipes_[stream] = ends[stream == STDIN_FILENO ? 1 : 0];
    far_ends[stream] = ends[stream == STDIN_FILENO ? 0 : 1];
    fcntl(pipes_[stream], F_SETFL, O_NONBLOCK);
    posix_spawn_file_actions_adddup2(&actions, far_ends[stream], stream);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> words(command.size() + 1);
  for (std::size_t at = 0; at < command.size(); ++at) words[at] = command[at].data();
  const int error = posix_spawnp(&process_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (const int end : far_ends) ::close(end);
  if (error == 0) return;
  for (const int end : pipes_) ::close(end);
  throw std::system_error(error, std::generic_category());
}

Child::~Child() {
  finish({});
  for (int stream = 0; stream < 3; ++stream) close(stream);
}

void Child::close(int stream) {
  if (pipes_[stream] >= 0) ::close(std::exchange(pipes_[stream], -1));
}

void Child::send(std::string_view& input) {
  // A program that has stopped reading must not take this one down with it.
  const auto previous = std::signal(SIGPIPE, SIG_IGN);
  const ssize_t count = write(pipes_[STDIN_FILENO], input.data(), input.size());
  if (count < 0 && errno == EPIPE) close(STDIN_FILENO);
  std::signal(SIGPIPE, previous);
  if (count > 0) input.remove_prefix(count);
}

bool Child::converse(std::string_view input, const std::function<Clock::time_point()>& deadline) {
  constexpr int milliseconds_between_checks = 20;
  for (;;) {
    if (InterruptCatcher::caught()) throw Interruption();
    if (input.empty()) close(STDIN_FILENO);
    const bool closed = pipes_[STDOUT_FILENO] < 0;
    std::array<pollfd, 3> waits{{{input.empty() ? -1 : pipes_[STDIN_FILENO], POLLOUT, 0},
                                 {pipes_[STDOUT_FILENO], POLLIN, 0},
                                 {pipes_[STDERR_FILENO], POLLIN, 0}}};
    const int ready = poll(waits.data(), waits.size(), milliseconds_between_checks);
    if (waits[0].revents != 0) send(input);
    if (waits[1].revents != 0 && !receive(waits[1].fd, output)) close(STDOUT_FILENO);
    if (waits[2].revents != 0 && !receive(waits[2].fd, errors)) close(STDERR_FILENO);
    if (errors.size() > errors_kept) errors.erase(0, errors.size() - errors_kept);
    // Its last words may still be on their way when its output closes.
    const bool late = Clock::now() > deadline();
    if (late || (closed && (ready == 0 || pipes_[STDERR_FILENO] < 0))) return closed;
  }
}

int Child::finish(Clock::duration patience) {
  if (status_) return *status_;
  // It is not reaped until its group has been killed, so its number cannot go to a stranger.
  for (const auto deadline = Clock::now() + patience; Clock::now() < deadline;) {
    siginfo_t ended{};
    if (waitid(P_PID, process_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0)
      break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill(-process_, SIGKILL);
  kill(process_, SIGKILL);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return *status_;
}

}  // namespace heaplab_cli
