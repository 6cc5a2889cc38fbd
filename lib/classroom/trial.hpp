#pragma once

#include <optional>

#include "classroom/sandbox.hpp"

namespace hl::classroom {

/// A program to try a student's collector on, with the right results.
struct Trial {
  boost::json::array operations;
  boost::json::array expected;
  std::vector<Id> last_ids;  // the newest id after each operation

  std::size_t size() const { return operations.size(); }

  /// Runs one more operation on the sandbox that ran the others.
  void add(Sandbox& sandbox, boost::json::value operation) {
    expected.push_back(sandbox.call(operation));
    operations.push_back(std::move(operation));
    last_ids.push_back(sandbox.heap().objects.last_id());
  }

  void truncate(std::size_t count) {
    operations.resize(count);
    expected.resize(count);
    last_ids.resize(count);
  }
};

/// Before Part 3, heap pressure runs one full collection. This cuts a trial short of the first
/// result that shows the difference, so that collectors with and without generations both pass.
inline void fit_to_part(Trial& trial, unsigned part, const Engine& engine) {
  if (part > 2) return;
  const std::unique_ptr<Sandbox> plain = engine.sandbox();
  plain->forget_generations();
  std::size_t agreed = 0;
  while (agreed < trial.size() && plain->call(trial.operations[agreed]) == trial.expected[agreed])
    ++agreed;
  trial.truncate(agreed);
}

}  // namespace hl::classroom
