#pragma once

#include <boost/json/value.hpp>
#include <cstddef>
#include <string>
#include <vector>

namespace heaplab_cli {

// A step's result and, if it had a prediction, the verdict on it.
std::string describe_outcome(const boost::json::object& step, bool colour);

// Prints a lab's steps in columns: line number, operation, outcome.
class Transcript {
 public:
  Transcript();

  void add(const boost::json::object& step);

  // Prints the steps still held back for alignment, then the tally of predictions.
  void finish();

 private:
  struct Row {
    std::size_t line;
    std::string source;
    std::string outcome;
  };

  void count_prediction(const boost::json::object& step, std::size_t line);
  void print_rows();
  void print_tally() const;

  bool colour_;
  std::vector<Row> rows_;
  std::size_t source_width_ = 0;
  std::size_t right_ = 0;
  std::size_t wrong_ = 0;
  std::size_t first_wrong_line_ = 0;
};

}  // namespace heaplab_cli
