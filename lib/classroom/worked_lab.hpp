#pragma once

#include "classroom/sandbox.hpp"
#include "formats/lab.hpp"

namespace hl::classroom {

/// A lab that has been read, but not run. It refers to its text.
struct ReadLab {
  ReadLab(std::string_view text, const Vocabulary& vocabulary);

  Refused refused;
  std::vector<LabLine> lines;
  boost::json::array operations;  // one for each line, with names as they were written
};

/// A lab with its results.
class WorkedLab {
 public:
  WorkedLab(std::string source, const Engine& engine);

  const std::string text;
  const ReadLab read;
  bool too_large = false;
  Aliases names;  // as they are at the end

  /// As `heaplab_exec_lab` gives it.
  const boost::json::object& entry(std::size_t line) const { return entries_[line].get_object(); }
  const boost::json::value& result(std::size_t line) const { return entry(line).at("result"); }
  std::span<const boost::json::value> steps(std::size_t line) const;

  bool is_narrated() const { return entry(0).contains("steps"); }
  bool is_narrated_whole() const { return is_narrated() && !cut_short_; }

  /// Gives `aliases` the name that a line gives, if any.
  void bind_name(std::size_t line, Aliases& aliases) const;

 private:
  boost::json::array entries_;
  bool cut_short_ = false;
};

}  // namespace hl::classroom
