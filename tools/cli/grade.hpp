#pragma once

#include <boost/json/object.hpp>
#include <string>
#include <vector>

#include "failure.hpp"

namespace heaplab_cli {

struct GradeOptions {
  std::vector<std::string> command;
  boost::json::object settings;  // the operation's options
  double timeout = 3;
  bool json = false;
};

ExitStatus grade(const GradeOptions& options);

}  // namespace heaplab_cli
