#pragma once

#include "classroom/dice.hpp"
#include "classroom/fault.hpp"

namespace hl::classroom {

/// A fault, with the trial that shows it if one alone does.
struct Finding {
  Fault fault;
  std::optional<Trial> trial;
};

/// The milliseconds that the same loop took beside a small and a large old generation.
struct MinorCost {
  static constexpr std::array<std::uint64_t, 2> old_objects{500, 50'000};
  static constexpr std::uint64_t allocations = 100'000;

  std::array<std::optional<std::uint64_t>, 2> milliseconds;  // none if it timed out
  std::uint64_t setup_milliseconds = 0;
};

/// Tests a student's collector. The engine starts no processes, so the host runs the student's
/// command on each `batch` and hands back what happened, until the batch is empty.
///
/// It searches stage by stage, from short programs to long. A fault is confirmed on its trial
/// alone, and that trial is then shrunk for as long as a simpler one shows a fault of the same
/// kind.
class Grader {
 public:
  static constexpr std::size_t longest_counterexample = 12;

  Grader(unsigned its_part, std::string_view seed, Engine its_engine);

  const unsigned part;
  const Engine engine;
  std::size_t programs_passed = 0;
  std::optional<Finding> finding;
  std::optional<MinorCost> minor_cost;

  std::span<const Trial> batch() const { return std::span(pool_).first(width_); }
  void take(const Run& run);

 private:
  enum class Phase : std::uint8_t { searching, shrinking, cutting_hang, timing, done };

  void begin(Phase phase, std::vector<Trial> trials);
  void next_stage();
  void suspect(Fault fault);
  void confirm(Fault fault);
  void clear_batch();
  void finish_shrinking();
  void take_timing(const Run& run);

  Dice dice_;
  Phase phase_ = Phase::searching;
  std::size_t stage_ = 0;
  std::vector<Trial> pool_;
  std::size_t width_ = 0;
  std::optional<Fault> unconfirmed_;
  std::size_t hangs_ = 0;
  std::optional<Finding> shrinking_;
  std::vector<Trial> unsearched_;  // the rest of the stage, in case shrinking falls short
  std::size_t attempts_ = 0;
};

}  // namespace hl::classroom
