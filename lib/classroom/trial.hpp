#pragma once

#include <optional>

#include "classroom/sandbox.hpp"

namespace hl::classroom {

/// A program to try a student's collector on, with the right results.
struct Trial {
  std::vector<Value::List> operations;
  Value::List expected;
  std::vector<Id> last_ids;  // the newest id after each operation

  std::size_t size() const { return operations.size(); }

  /// Runs one more operation on the sandbox that ran the others.
  void add(Sandbox& sandbox, Value::List operation) {
    expected.push_back(sandbox.call(operation));
    operations.push_back(std::move(operation));
    last_ids.push_back(sandbox.machine.heap.objects.last_id());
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
  Sandbox plain(engine);
  plain.machine.runtime.settings.minor_first = false;
  std::size_t agreed = 0;
  while (agreed < trial.size() && plain.call(trial.operations[agreed]) == trial.expected[agreed])
    ++agreed;
  trial.truncate(agreed);
}

}  // namespace hl::classroom
