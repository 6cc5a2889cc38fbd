#pragma once

#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct RunOptions {
  std::string lab;
  bool steps = false;
  bool json = false;
};

// `heaplab run`: runs a lab on a fresh heap and prints its results.
ExitStatus run(const RunOptions& options);

}  // namespace heaplab_cli
