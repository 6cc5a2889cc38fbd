#include "orphans.hpp"

#ifdef __linux__

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace heaplab_cli {
namespace {

// Returns whether there were any.
bool kill_children() {
  bool found = false;
  std::error_code error;
  for (const auto& process : std::filesystem::directory_iterator("/proc", error)) {
    // "pid (name) state parent ...", where the name may hold anything.
    std::ostringstream text;
    text << std::ifstream(process.path() / "stat").rdbuf();
    const std::string stat = text.str();
    pid_t id = 0;
    pid_t parent = 0;
    char state = 0;
    std::istringstream(stat) >> id;
    std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> parent;
    if (id <= 0 || parent != getpid() || kill(id, SIGKILL) != 0) continue;
    waitpid(id, nullptr, 0);
    found = true;
  }
  return found;
}

}  // namespace

void adopt_orphans() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // Under another name, so that `killall -9 heaplab` leaves this process to clean up.
  prctl(PR_SET_NAME, "supervisor");
}

void kill_orphans() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0 && kill_children()) {
  }
}

}  // namespace heaplab_cli

#else

void heaplab_cli::adopt_orphans() {}
void heaplab_cli::kill_orphans() {}

#endif
