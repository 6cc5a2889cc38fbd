#pragma once

#include <boost/json/object.hpp>
#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct TextbookOptions {
  std::string collector;  // for `simulate` alone
  std::string lab;
  boost::json::object settings;  // the operation's options
  bool json = false;
};

ExitStatus simulate(const TextbookOptions& options);
ExitStatus compare(const TextbookOptions& options);

}  // namespace heaplab_cli
