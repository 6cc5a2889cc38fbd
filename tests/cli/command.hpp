// Runs the real heaplab binary, as a shell would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cli_test {

using Arguments = std::vector<std::string>;

struct Outcome {
  int status;  // Negative for the signal that killed the command.
  std::string out;
  std::string err;
};

// A temporary directory, removed with its contents on destruction.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(std::string_view name = "") const { return directory_ / name; }

  // Creates a file and answers its path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path directory_;
};

// Runs the command to its end. Its output goes to `output_path`, if given, and is not captured.
Outcome run_heaplab(const Arguments& arguments, std::string_view input = "",
                    const std::string& output_path = "");

// Pipes lines to the REPL.
inline Outcome run_repl(std::string_view lines) { return run_heaplab({"repl"}, lines); }

// In a child process, becomes the command.
[[noreturn]] void exec_heaplab(Arguments arguments);

int wait_for_exit(pid_t process);

std::string read_file(const std::string& path);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace cli_test

#define CHECK_CONTAINS(text, part) \
  BOOST_TEST(cli_test::contains(text, part), "no \"" << (part) << "\" in:\n" << (text))

#define CHECK_ENDS_WITH(text, ending) \
  BOOST_TEST((text).ends_with(ending), "no \"" << (ending) << "\" at the end of:\n" << (text))
