#pragma once

#include <boost/json/value.hpp>
#include <cstddef>
#include <string>
#include <vector>

#include "answer.hpp"

namespace heaplab_cli {

// The run option `steps`: narration summarises a longer run of like steps.
inline constexpr int steps_before_summary = 20;

// The verdict on a line's prediction. Empty if it made none.
std::string describe_verdict(const Entry& entry, bool colour);

// A line's result, and beside it any verdict.
std::string describe_outcome(const Entry& entry, bool colour);

// What follows the outcome of a line that failed; empty for any other. On a terminal the hint goes
// underneath, after `indent`. Otherwise it goes beside, as programs expect one line an operation.
std::string describe_hint(const Entry& entry, bool on_terminal, const std::string& indent);

// A line for each narrated event, after `indent`. Those inside a collection are set further in.
std::string narration(const boost::json::value& events, const std::string& indent);

// Prints a lab's entries in columns: line number, operation, outcome. Narration goes
// underneath. It stops after a line that Ctrl-C interrupted.
class Transcript {
 public:
  Transcript();

  void add(const Entry& entry);

  // Prints the rows still held back for alignment, then the tally of predictions.
  void finish();

 private:
  struct Row {
    std::size_t line;
    std::string source;
    std::string outcome;  // with the lines under it
  };

  void count_prediction(const Entry& entry, std::size_t line);
  void print_rows();
  void print_tally() const;

  bool colour_;
  bool on_terminal_;
  bool stopped_ = false;
  std::vector<Row> rows_;
  std::size_t source_width_ = 0;
  std::size_t right_ = 0;
  std::size_t wrong_ = 0;
  std::size_t first_wrong_line_ = 0;
};

}  // namespace heaplab_cli
