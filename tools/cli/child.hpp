#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace heaplab_cli {

// Another program, run without a shell and spoken to through pipes. When this ends, so do that
// program and its process group.
class Child {
 public:
  using Clock = std::chrono::steady_clock;

  // Throws std::system_error if the program cannot be started.
  explicit Child(std::vector<std::string> command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Sends all its input, and gathers its output until that closes (true) or the deadline passes.
  // The deadline is asked for again after each piece. Ctrl-C throws Interruption, provided that an
  // InterruptCatcher is alive.
  bool converse(std::string_view input, const std::function<Clock::time_point()>& deadline);

  // Gives the program a moment to end by itself, then ends it. Answers its exit status, or the
  // negative of the signal that it died of.
  int finish(Clock::duration patience);

  std::string output;
  std::string errors;  // only the end of a long text

 private:
  void send(std::string_view& input);
  void close(int stream);

  std::array<int, 3> pipes_{-1, -1, -1};  // by the program's stream number
  pid_t process_ = 0;
  std::optional<int> status_;
};

}  // namespace heaplab_cli
