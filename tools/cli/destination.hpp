#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace heaplab_cli {

// Where an output's path leads, once its symbolic links are followed: to a file, which may not
// exist yet, or to a stream such as a pipe, a terminal or /dev/fd/3. "-" is standard output.
// This class makes the system calls; OutputFile decides what may be replaced.
class Destination {
 public:
  // Throws std::system_error if it is plain already that writing would fail.
  explicit Destination(const std::string& path);

  bool is_standard_output() const;

  // Whether writing would replace a file that has something in it.
  bool replaces_contents() const;

  // Whether this is the file that is read as `input`, by whatever name. "-" is standard input.
  bool is_input(const std::string& input) const;

  // Whether writing to both would lose one output, or mix the two.
  bool collides_with(const Destination& other) const;

  // A file is written whole or not at all, and keeps its permissions. A new one gets `permissions`
  // less the umask. Throws std::system_error.
  void write(std::string_view bytes,
             std::filesystem::perms permissions = std::filesystem::perms{0666}) const;

 private:
  bool is_file() const;
  bool is_same_as(const struct stat& other) const;
  void follow_links();
  void check_writable() const;
  void replace_file(std::string_view bytes, mode_t mode) const;

  std::filesystem::path path_;
  std::optional<int> descriptor_;  // if the path names one that is already open
  std::optional<struct stat> existing_;
};

// Makes a write past `ulimit -f` fail as one to a full disk does, instead of ending the process.
void survive_file_size_limit();

}  // namespace heaplab_cli
