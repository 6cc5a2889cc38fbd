#pragma once

#include "compare.hpp"

namespace heaplab_cli {

struct SimulateOptions : CompareOptions {
  std::string collector;
  std::optional<std::string> order;
  std::optional<std::string> to_space;
  std::optional<std::string> barrier;
  std::optional<std::string> script;
};

ExitStatus simulate(const SimulateOptions& options);

}  // namespace heaplab_cli
