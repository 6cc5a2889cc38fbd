#include "snapshot_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "failure.hpp"
#include "terminal.hpp"

namespace heaplab_cli {

namespace {

std::string_view map_regular_file(const std::string& path) {
  struct stat status{};
  if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  const auto size = static_cast<std::size_t>(status.st_size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const bool no_room = start == MAP_FAILED && errno == ENOMEM;
  close(descriptor);
  if (no_room)
    throw Failure(printable(path) +
                  ": this machine has no memory for it, or it is over the limit of 16 GiB");
  return start == MAP_FAILED ? std::string_view()
                             : std::string_view(static_cast<char*>(start), size);
}

}  // namespace

SnapshotFile::SnapshotFile(const std::string& path) : mapped_(map_regular_file(path)) {
  // A file that cannot be mapped is read, which also reports why it cannot be opened.
  read_ = mapped_.empty() ? read_input(path) : Input{.name = path, .text = {}};
}

SnapshotFile::~SnapshotFile() {
  if (!mapped_.empty()) munmap(const_cast<char*>(mapped_.data()), mapped_.size());
}

void SnapshotFile::release_first(std::size_t count) const {
  if (count <= mapped_.size()) madvise(const_cast<char*>(mapped_.data()), count, MADV_DONTNEED);
}

}  // namespace heaplab_cli
