#include "destination.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <tuple>

#include "descriptor.hpp"
#include "interrupt.hpp"

namespace heaplab_cli {
namespace {

namespace fs = std::filesystem;

constexpr mode_t permission_bits = 0777;

[[noreturn]] void throw_error(std::errc error) {
  throw std::system_error(std::make_error_code(error));
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0 || errno != EINTR) bytes.remove_prefix(checked(count));
  }
}

// A new file under a name of its own. It is removed again unless it is moved into place.
class TemporaryFile {
 public:
  TemporaryFile(const fs::path& folder, mode_t mode) {
    for (int attempt = 0; !file_.is_open(); ++attempt) {
      path_ = folder / (".heaplab-" + std::to_string(getpid()) + "-" + std::to_string(attempt));
      const int opened = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (opened >= 0 || errno != EEXIST) file_ = Descriptor(checked(opened));
    }
  }
  ~TemporaryFile() {
    if (!path_.empty()) unlink(path_.c_str());
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  int descriptor() const { return file_.get(); }

  void move_to(const fs::path& target) {
    // Otherwise a power cut could leave the new name on a file whose bytes never reached the disk.
    checked(fsync(file_.get()));
    checked(close(file_.release()));
    checked(std::rename(path_.c_str(), target.c_str()));
    path_.clear();
  }

 private:
  fs::path path_;
  Descriptor file_;
};

}  // namespace

Destination::Destination(const std::string& path) {
  struct stat status{};
  if (path == "-") {
    descriptor_ = STDOUT_FILENO;
    checked(fstat(STDOUT_FILENO, &status));
    existing_ = status;
  } else {
    const int outcome = stat(path.c_str(), &status);
    if (outcome == 0) existing_ = status;
    if (errno != ENOENT) checked(outcome);
    path_ = fs::absolute(path);
    follow_links();
    // As in `-o out > out`. Replacing the file would cut it off from the shell's redirection.
    if (fstat(STDOUT_FILENO, &status) == 0 && is_same_as(status)) descriptor_ = STDOUT_FILENO;
  }
  check_writable();
}

// A link stays as it is, and what it points at is replaced. The links in /dev/fd, where /dev/stdout
// and a shell's >(...) lead, stand for descriptors rather than for names.
void Destination::follow_links() {
  std::error_code absent;
  const fs::path descriptors = fs::canonical("/dev/fd", absent);
  for (;;) {
    const fs::path folder = fs::canonical(path_.parent_path());
    path_ = folder / path_.filename();
    if (folder == descriptors && existing_ && !S_ISDIR(existing_->st_mode)) {
      descriptor_ = std::stoi(path_.filename());
      return;
    }
    if (!fs::is_symlink(path_)) return;
    path_ = folder / fs::read_symlink(path_);
  }
}

void Destination::check_writable() const {
  if (descriptor_) {
    const int access_mode = checked(fcntl(*descriptor_, F_GETFL)) & O_ACCMODE;
    if (access_mode == O_RDONLY) throw_error(std::errc::bad_file_descriptor);
    return;
  }
  if (existing_) {
    const mode_t mode = existing_->st_mode;
    if (S_ISDIR(mode)) throw_error(std::errc::is_a_directory);
    if (S_ISBLK(mode) || S_ISSOCK(mode)) throw_error(std::errc::not_supported);
    // Renaming would get past a file's being read-only, and `access` lets the superuser past it.
    if ((mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) throw_error(std::errc::permission_denied);
    checked(access(path_.c_str(), W_OK));
  }
  if (is_file()) checked(access(path_.parent_path().c_str(), W_OK | X_OK));
}

bool Destination::is_file() const {
  return !descriptor_ && (!existing_ || S_ISREG(existing_->st_mode));
}

// A terminal or /dev/null may serve many purposes at once, so it never counts as the same.
bool Destination::is_same_as(const struct stat& other) const {
  return existing_ && !S_ISCHR(other.st_mode) && existing_->st_dev == other.st_dev &&
         existing_->st_ino == other.st_ino;
}

bool Destination::is_standard_output() const { return descriptor_ == STDOUT_FILENO; }

bool Destination::replaces_contents() const {
  return is_file() && existing_ && existing_->st_size > 0;
}

bool Destination::is_input(const std::string& input) const {
  struct stat status{};
  const int outcome = input == "-" ? fstat(STDIN_FILENO, &status) : stat(input.c_str(), &status);
  return outcome == 0 && S_ISREG(status.st_mode) && is_same_as(status);
}

bool Destination::collides_with(const Destination& other) const {
  if (descriptor_ && descriptor_ == other.descriptor_) return true;
  return other.existing_ ? is_same_as(*other.existing_) : path_ == other.path_;
}

void Destination::write(std::string_view bytes, fs::perms permissions) const {
  if (descriptor_) return write_all(*descriptor_, bytes);
  if (is_file()) return replace_file(bytes, static_cast<mode_t>(permissions));
  const Descriptor stream(checked(open(path_.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC)));
  write_all(stream.get(), bytes);
}

void Destination::replace_file(std::string_view bytes, mode_t mode) const {
  const HeldSignals held;  // so that a signal cannot leave the temporary file behind
  TemporaryFile file(path_.parent_path(), existing_ ? S_IRUSR | S_IWUSR : mode);
  if (existing_) {
    // Failures are ignored: only the superuser may change an owner, and FAT has no permissions.
    std::ignore = fchown(file.descriptor(), static_cast<uid_t>(-1), existing_->st_gid);
    std::ignore = fchown(file.descriptor(), existing_->st_uid, static_cast<gid_t>(-1));
    fchmod(file.descriptor(), existing_->st_mode & permission_bits);
  }
  write_all(file.descriptor(), bytes);
  file.move_to(path_);
}

void survive_file_size_limit() {
  // Not SIG_IGN, which the programs that this one starts would inherit.
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) {};
  sigemptyset(&action.sa_mask);
  sigaction(SIGXFSZ, &action, nullptr);
}

}  // namespace heaplab_cli
