#pragma once

#include "classroom/grader.hpp"

namespace hl::classroom {

/// The shortest program found that shows a fault, and what it teaches.
struct Counterexample {
  std::string lab;
  std::string rule;
  std::vector<std::string> why;
};

struct GradeReport {
  std::optional<Counterexample> counterexample;
  std::optional<bool> minor_cost_grows;  // none if it was not measured
  std::string text;
};

/// For a grader that has finished.
GradeReport report(const Grader& grader);

}  // namespace hl::classroom
