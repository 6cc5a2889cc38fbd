#include "command.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace cli_test {
namespace {

constexpr int could_not_start = 127;

void redirect(int descriptor, const std::string& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
  if (file < 0 || dup2(file, descriptor) < 0) _exit(could_not_start);
}

}  // namespace

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "heaplab-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  directory_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view contents) const {
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

Outcome run_heaplab(const Arguments& arguments, std::string_view input,
                    const std::string& output_path) {
  const Scratch scratch;
  const std::string input_path = scratch.write("in", input);
  const pid_t process = fork();
  if (process < 0) throw std::system_error(errno, std::generic_category());
  if (process == 0) {
    redirect(STDIN_FILENO, input_path, O_RDONLY);
    redirect(STDOUT_FILENO, output_path.empty() ? scratch.path("out") : output_path,
             O_WRONLY | O_CREAT);
    redirect(STDERR_FILENO, scratch.path("err"), O_WRONLY | O_CREAT);
    exec_heaplab(arguments);
  }
  return {.status = wait_for_exit(process),
          .out = read_file(scratch.path("out")),
          .err = read_file(scratch.path("err"))};
}

void exec_heaplab(Arguments arguments) {
  arguments.insert(arguments.begin(), HEAPLAB_COMMAND);
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  execv(argv.front(), argv.data());
  _exit(could_not_start);
}

int wait_for_exit(pid_t process) {
  int status = 0;
  if (waitpid(process, &status, 0) < 0) throw std::system_error(errno, std::generic_category());
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::string read_file(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace cli_test
