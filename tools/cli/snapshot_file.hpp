#pragma once

#include <string>
#include <string_view>

#include "input.hpp"

namespace heaplab_cli {

// A file that may be many gigabytes. It is mapped rather than read, unless it is a pipe.
class SnapshotFile {
 public:
  explicit SnapshotFile(const std::string& path);
  ~SnapshotFile();
  SnapshotFile(const SnapshotFile&) = delete;
  SnapshotFile& operator=(const SnapshotFile&) = delete;

  const std::string& name() const { return read_.name; }
  std::string_view bytes() const { return mapped_.empty() ? read_.text : mapped_; }

  // For a file that turns out to be a lab.
  Input as_input() const { return mapped_.empty() ? read_ : read_input(read_.name); }

  // Lets the system take back the pages that have been read. They return if they are read again.
  void release_first(std::size_t count) const;

 private:
  Input read_;
  std::string_view mapped_;
};

}  // namespace heaplab_cli
