#pragma once

#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct QuizOptions {
  std::string topic;
  std::string seed;
  int level = 1;
  bool key = false;
  bool json = false;
  std::string output = "-";
  bool force = false;
};

ExitStatus quiz(const QuizOptions& options);

}  // namespace heaplab_cli
