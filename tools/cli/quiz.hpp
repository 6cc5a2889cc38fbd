#pragma once

#include <boost/json/object.hpp>
#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct QuizOptions {
  boost::json::object settings;  // the operation's options
  bool key = false;
  bool json = false;
  std::string output = "-";
  bool force = false;
};

ExitStatus quiz(const QuizOptions& options);

}  // namespace heaplab_cli
