// The two processes exchange three integers over their socket:
//   from the supervisor  the program's process id, or the negative of an errno
//   to the supervisor    how many milliseconds the program has left; none, if the socket closes
//   from the supervisor  the program's status, once nothing of it is left

#include "supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "orphans.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it

namespace heaplab_cli {
namespace {

using Streams = std::array<Descriptor, 3>;

// Both ends of a pipe or socket, numbered clear of the standard streams and closed by exec.
std::array<Descriptor, 2> own_ends(const std::array<int, 2>& numbers) {
  std::array<Descriptor, 2> ends{Descriptor(numbers[0]), Descriptor(numbers[1])};
  for (Descriptor& end : ends) end = Descriptor(checked(fcntl(end.get(), F_DUPFD_CLOEXEC, 3)));
  return ends;
}

void send_number(const Descriptor& socket, int number) {
  send(socket.get(), &number, sizeof number, MSG_NOSIGNAL);
}

// Nothing if the other process has gone.
std::optional<int> receive_number(const Descriptor& socket) {
  int number = 0;
  ssize_t count = 0;
  do {
    count = recv(socket.get(), &number, sizeof number, MSG_WAITALL);
  } while (count < 0 && errno == EINTR);
  return count == sizeof number ? std::optional(number) : std::nullopt;
}

int reap(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

// Starts the program in a process group of its own. Returns its id, or the negative of an errno.
pid_t spawn(std::vector<std::string>& command, const Streams& streams) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t at = 0; at < command.size(); ++at) words[at] = command[at].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream].get(), stream);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  pid_t program = 0;
  const int error = posix_spawnp(&program, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? program : -error;
}

// The program is left unreaped, so that its id cannot be reused before its group is killed.
bool has_ended(pid_t program) {
  siginfo_t ended{};
  return waitid(P_PID, program, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

void wait_until_time_is_up(pid_t program, const Descriptor& socket) {
  const std::chrono::milliseconds patience(receive_number(socket).value_or(0));
  const auto deadline = std::chrono::steady_clock::now() + patience;
  pollfd closing{socket.get(), POLLIN, 0};
  while (std::chrono::steady_clock::now() < deadline && !has_ended(program)) {
    if (poll(&closing, 1, 1) > 0) return;
  }
}

// The main function of the supervisor's process.
void supervise(std::vector<std::string>& command, Streams streams, const Descriptor& socket) {
  // The supervisor must outlive the command, so it blocks signals and leaves its process group.
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  setpgid(0, 0);
  std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, there would be no status to wait for
  adopt_orphans();

  const pid_t program = spawn(command, streams);
  for (Descriptor& stream : streams) stream.close();
  send_number(socket, program);
  if (program < 0) return;

  wait_until_time_is_up(program, socket);
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  const int status = reap(program);
  kill_orphans();
  send_number(socket, status);
}

}  // namespace

Supervisor::Supervisor(std::vector<std::string> command) {
  std::array<int, 2> numbers{};
  Streams far_ends;
  for (int stream = 0; stream < 3; ++stream) {
    checked(pipe(numbers.data()));
    auto [reading, writing] = own_ends(numbers);
    pipes[stream] = std::move(stream == STDIN_FILENO ? writing : reading);
    far_ends[stream] = std::move(stream == STDIN_FILENO ? reading : writing);
    checked(fcntl(pipes[stream].get(), F_SETFL, O_NONBLOCK));
  }
  checked(socketpair(AF_UNIX, SOCK_STREAM, 0, numbers.data()));
  auto [near_socket, far_socket] = own_ends(numbers);
  socket_ = std::move(near_socket);

  supervisor_ = checked(fork());
  if (supervisor_ == 0) {
    socket_.close();
    for (Descriptor& end : pipes) end.close();
    // The forked process must never return or unwind into the command's own code.
    try {
      supervise(command, std::move(far_ends), far_socket);
    } catch (...) {
      _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
  }
  far_socket.close();
  program_ = receive_number(socket_).value_or(-ECHILD);
  if (program_ > 0) return;
  reap(supervisor_);
  throw std::system_error(-program_, std::generic_category());
}

Supervisor::~Supervisor() { finish({}); }

int Supervisor::finish(std::chrono::milliseconds patience) noexcept {
  if (status_) return *status_;
  send_number(socket_, static_cast<int>(patience.count()));
  const std::optional<int> reported = receive_number(socket_);
  if (!reported) kill(-program_, SIGKILL);  // something has killed the supervisor
  reap(supervisor_);
  return status_.emplace(reported.value_or(-SIGKILL));
}

}  // namespace heaplab_cli
