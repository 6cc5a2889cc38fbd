#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "destination.hpp"

namespace heaplab_cli {

// A kind of file that a subcommand writes.
struct OutputFormat {
  std::string name;                  // for messages: "a class table"
  std::vector<std::string> endings;  // that its file's name may have, in lower case
  // Whether a file that starts with these bytes is an earlier output of this kind.
  std::function<bool(std::string_view start)> recognises;
};

// Recognises the files that start with `signature`, after any byte-order mark.
std::function<bool(std::string_view)> starting_with(std::string signature);

// What follows the last dot of a file's name, in lower case.
std::string ending_of(const std::string& path);

// A file that the user named for an output, or standard output for "-". Make it before the work,
// so that a refusal comes first.
//
// It is never one of the inputs. Unless forced, it replaces only an empty file or an earlier output
// of its format: anything else may be someone's work, even if it cannot be read as a lab.
class OutputFile {
 public:
  // Throws Failure to refuse.
  OutputFile(std::string path, OutputFormat format, const std::vector<std::string>& inputs,
             bool force);

  bool is_standard_output() const { return destination_.is_standard_output(); }

  // Throws Failure if the two are one file.
  void refuse_to_share_with(const OutputFile& other) const;

  // Writes a file whole or not at all. Throws Failure.
  void write(std::string_view bytes) const;

 private:
  Destination locate() const;
  void refuse_misleading_ending() const;
  void refuse_to_lose_work(const Destination& destination) const;

  std::string path_;
  OutputFormat format_;
  bool force_;
  Destination destination_;
};

}  // namespace heaplab_cli
