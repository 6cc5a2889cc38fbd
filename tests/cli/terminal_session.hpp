#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "command.hpp"

namespace cli_test {

inline constexpr std::string_view ctrl_c = "\x03";
inline constexpr std::string_view ctrl_d = "\x04";
inline constexpr std::string_view arrow_up = "\x1b[A";

// The command on a pseudo-terminal, for what it does only in front of a person.
class TerminalSession {
 public:
  TerminalSession(const Arguments& arguments, const Scratch& home);
  ~TerminalSession();
  TerminalSession(const TerminalSession&) = delete;
  TerminalSession& operator=(const TerminalSession&) = delete;

  void type(std::string_view keys) const;

  // Waits for `text` to appear after the previous match, and throws if it does not.
  void expect(std::string_view text);

  // Waits for the prompt, and for the line editor to be taking keys.
  void expect_prompt();

  // Waits for the command to end and answers its status.
  int finish();

  const std::string& screen() const { return screen_; }

 private:
  bool read_more();

  int terminal_ = -1;
  pid_t process_ = 0;
  std::string screen_;
  std::size_t matched_ = 0;
};

}  // namespace cli_test
