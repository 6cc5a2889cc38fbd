#pragma once

#include <boost/json/object.hpp>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace heaplab_cli {

// Reads the files that `check` marks a batch at a time, so that memory does not grow with their
// total. An ordinary class fits in one batch.
class Submissions {
 public:
  // `handout` is a sheet, a folder of sheets, or empty if each lab is marked on its own.
  Submissions(std::span<const std::string> paths, std::string handout);

  bool has_sheet_each() const { return sheet_each_; }

  // Every file that will be read.
  std::vector<std::string> files() const;

  bool has_more() const { return next_ < paths_.size(); }

  // The `handout` and `submissions` of one `check` operation. A fault in the user's own lab or
  // sheet throws Failure; one in a student's file only costs its row.
  boost::json::object next_batch();

 private:
  std::string sheet_for(const std::string& path) const;
  boost::json::object read(const std::string& path) const;

  std::span<const std::string> paths_;
  std::size_t next_ = 0;
  std::string handout_;
  bool sheet_each_;
  std::optional<std::string> shared_sheet_;
};

}  // namespace heaplab_cli
