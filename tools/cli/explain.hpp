#pragma once

#include <boost/json/object.hpp>
#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct ExplainOptions {
  std::string file;
  std::string since;
  boost::json::object settings;  // the operation's options
  bool json = false;
};

ExitStatus explain(const ExplainOptions& options);

}  // namespace heaplab_cli
