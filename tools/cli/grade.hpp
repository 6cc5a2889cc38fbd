#pragma once

#include <string>
#include <vector>

#include "failure.hpp"

namespace heaplab_cli {

struct GradeOptions {
  std::vector<std::string> command;
  int part = 4;
  std::string seed = "0";
  double timeout = 3;
  bool json = false;
};

ExitStatus grade(const GradeOptions& options);

}  // namespace heaplab_cli
