#pragma once

#include <boost/json/object.hpp>
#include <optional>
#include <string>

#include "failure.hpp"

namespace heaplab_cli {

// A lab, and where its objects sit. `simulate` takes these too.
struct CompareOptions {
  std::string lab;
  std::optional<std::string> base;
  std::optional<std::string> header;
  std::optional<std::string> addresses;
  bool json = false;
};

// Collects flags as an operation's options. The engine only says that some option is invalid, so
// each comes with the rule to quote then.
class Question {
 public:
  explicit Question(const CompareOptions& options);

  // Each does nothing if the flag was left out, and throws Failure if its value is unreadable.
  void add_bytes(const std::string& flag, const char* key, const std::optional<std::string>& value);
  void add_json(const std::string& flag, const char* key, const std::optional<std::string>& value,
                const std::string& rule);

  // Runs the lab, then the operation with these options, and prints the answer.
  ExitStatus ask(boost::json::array operation) const;

  boost::json::object settings;

 private:
  const CompareOptions& options_;
  std::string rules_;
};

ExitStatus compare(const CompareOptions& options);

}  // namespace heaplab_cli
