#include "terminal_session.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#if __has_include(<pty.h>)
#include <pty.h>
#else
#include <util.h>
#endif

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>

namespace cli_test {
namespace {

constexpr int patience_ms = 30'000;

}  // namespace

TerminalSession::TerminalSession(const Arguments& arguments, const Scratch& home) {
  winsize size{.ws_row = 24, .ws_col = 100, .ws_xpixel = 0, .ws_ypixel = 0};
  process_ = forkpty(&terminal_, nullptr, nullptr, &size);
  if (process_ < 0) throw std::system_error(errno, std::generic_category());
  if (process_ == 0) {
    setenv("HOME", home.path().c_str(), 1);
    setenv("TERM", "xterm", 1);
    for (const char* name : {"XDG_STATE_HOME", "NO_COLOR", "EDITRC"}) unsetenv(name);
    exec_heaplab(arguments);
  }
}

TerminalSession::~TerminalSession() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(terminal_);
}

void TerminalSession::type(std::string_view keys) const {
  if (write(terminal_, keys.data(), keys.size()) < 0) {
    throw std::system_error(errno, std::generic_category());
  }
}

void TerminalSession::expect(std::string_view text) {
  while (screen_.find(text, matched_) == std::string::npos) {
    if (!read_more()) throw std::runtime_error("no \"" + std::string(text) + "\" in:\n" + screen_);
  }
  matched_ = screen_.find(text, matched_) + text.size();
}

void TerminalSession::expect_prompt() {
  expect("heaplab> ");
  // libedit prints the prompt before it leaves line mode, in which control keys act differently.
  termios mode{};
  while (tcgetattr(terminal_, &mode) == 0 && (mode.c_lflag & ICANON) != 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

int TerminalSession::finish() {
  while (read_more()) {
  }
  return wait_for_exit(std::exchange(process_, 0));
}

bool TerminalSession::read_more() {
  pollfd request{.fd = terminal_, .events = POLLIN, .revents = 0};
  if (poll(&request, 1, patience_ms) <= 0) {
    throw std::runtime_error("the command fell silent after:\n" + screen_);
  }
  std::array<char, 4096> block{};
  const ssize_t count = read(terminal_, block.data(), block.size());
  if (count <= 0) return false;
  screen_.append(block.data(), static_cast<std::size_t>(count));
  return true;
}

}  // namespace cli_test
