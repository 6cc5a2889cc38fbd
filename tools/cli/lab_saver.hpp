#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "typed_line.hpp"

namespace heaplab_cli {

// The REPL's `save`. Unless forced, it replaces a file only if nothing can be lost: the file is
// empty, or all of it is in the new lab, or it is an unedited earlier save of this session.
class LabSaver {
 public:
  // Throws Failure to refuse.
  void save(const std::string& lab, const FileArgument& file);

 private:
  std::map<std::filesystem::path, std::string> created_;  // what was last written to each
};

}  // namespace heaplab_cli
