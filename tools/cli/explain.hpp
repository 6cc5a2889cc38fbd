#pragma once

#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct ExplainOptions {
  std::string file;
  std::string object;
  std::string since;
  unsigned suspects = 3;
  bool json = false;
};

ExitStatus explain(const ExplainOptions& options);

}  // namespace heaplab_cli
