#pragma once

#include <string>
#include <vector>

#include "failure.hpp"

namespace heaplab_cli {

struct CheckOptions {
  std::vector<std::string> labs;
  std::string handout;
  std::string csv;
  std::string gradescope;
  bool json = false;
  bool force = false;
};

ExitStatus check(const CheckOptions& options);

}  // namespace heaplab_cli
