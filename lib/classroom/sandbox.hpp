#pragma once

#include <memory>

#include "lab/vocabulary.hpp"
#include "support/nested_meter.hpp"

namespace hl::classroom {

/// What the classroom needs from whoever called it.
struct Engine {
  const Vocabulary& vocabulary;
  std::shared_ptr<Budget> budget;  // the caller's quota of work
  const Settings& settings;        // the caller's, for its quota of objects

  bool has_stopped() const { return failed(budget->error()); }
};

/// A fresh machine, under quotas, to run a program on. All its work is paid for as it is done, by
/// `payer` or else by the engine's budget. Once that has stopped, results mean nothing.
class Sandbox {
 public:
  /// What is left of the sandbox's own quotas.
  struct Allowance {
    std::uint64_t work = 20'000'000;
    std::uint64_t response_bytes = 32'000'000;
  };

  explicit Sandbox(const Engine& engine);

  Machine machine;

  Value call(std::span<const Value> operation) { return call(operation, *engine_.budget); }
  Value call(std::span<const Value> operation, Budget& payer);

  /// The result that `run` writes, with its ranges expanded.
  Value result_of(const std::function<Error(Writer&)>& run, Allowance& allowance, Budget& payer);

 private:
  const Engine& engine_;
};

}  // namespace hl::classroom
