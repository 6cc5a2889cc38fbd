#include "classroom/grader.hpp"

#include "classroom/shrinking.hpp"
#include "classroom/trial_writer.hpp"

namespace hl::classroom {

namespace {

using Kind = Fault::Kind;

struct Stage {
  std::size_t trials;
  std::size_t length;  // 0 for the long lists
};
constexpr std::array<Stage, 6> stages{
    {{60, 3}, {600, 6}, {1500, 9}, {0, 0}, {1500, 14}, {300, 60}}};

constexpr std::size_t most_attempts = 8;
constexpr std::size_t most_hangs = 3;

}  // namespace

Grader::Grader(unsigned its_part, std::string_view seed, Engine its_engine)
    : part(its_part), engine(std::move(its_engine)), dice_(seed) {
  next_stage();
}

void Grader::begin(Phase phase, std::vector<Trial> trials) {
  phase_ = phase;
  pool_ = std::move(trials);
  width_ = phase == Phase::timing ? 1 : pool_.size();
  unconfirmed_.reset();
}

void Grader::next_stage() {
  std::vector<Trial> trials;
  if (stage_ < stages.size()) {
    const Stage stage = stages.at(stage_++);
    if (stage.length == 0) trials = deep_trials(part, engine);
    while (trials.size() < stage.trials && !engine.has_stopped())
      trials.push_back(random_trial(dice_, part, stage.length, engine));
    return begin(Phase::searching, std::move(trials));
  }
  if (finding || part < 4) return begin(Phase::done, {});
  for (const std::uint64_t old : MinorCost::old_objects) {
    trials.push_back(churning_trial(old, 1, engine));
    trials.push_back(churning_trial(old, MinorCost::allocations, engine));
  }
  begin(Phase::timing, std::move(trials));
}

void Grader::take(const Run& run) {
  if (phase_ == Phase::timing) return take_timing(run);
  std::optional<Fault> fault = first_fault(batch(), run);
  if (phase_ == Phase::cutting_hang) {
    // If not even the first prefix was answered, the program may just be buffering its output, so
    // the whole trial is kept.
    if (fault && fault->trial != 0 && finding) finding->trial = std::move(pool_[fault->trial]);
    return begin(Phase::done, {});
  }
  if (phase_ == Phase::searching && !unconfirmed_) programs_passed += fault ? fault->trial : width_;
  if (!fault) return clear_batch();
  if (phase_ == Phase::shrinking && fault->kind != Kind::wrong && fault->kind != Kind::crash)
    return finish_shrinking();
  width_ == 1 ? confirm(std::move(*fault)) : suspect(std::move(*fault));
}

/// A program that buffers its output may have got further than it shows, so the culprit is that
/// trial or a later one.
void Grader::suspect(Fault fault) {
  hangs_ += fault.kind == Kind::hang ? 1 : 0;
  if (hangs_ == most_hangs || fault.kind == Kind::flood || fault.kind == Kind::stray_output) {
    if (!finding) finding = {std::move(fault), {}};
    return begin(Phase::done, {});
  }
  pool_.erase(pool_.begin(), pool_.begin() + static_cast<std::ptrdiff_t>(fault.trial));
  width_ = 1;
  unconfirmed_ = std::move(fault);
}

void Grader::clear_batch() {
  pool_.erase(pool_.begin(), pool_.begin() + static_cast<std::ptrdiff_t>(width_));
  if (!unconfirmed_) return phase_ == Phase::shrinking ? finish_shrinking() : next_stage();
  if (unconfirmed_->kind != Kind::wrong && !pool_.empty()) {
    width_ = (pool_.size() + 1) / 2;
    return;
  }
  // No trial shows the fault by itself.
  if (phase_ == Phase::shrinking) return finish_shrinking();
  if (unconfirmed_->kind == Kind::wrong) unconfirmed_->kind = Kind::not_fresh;
  if (!finding) finding = {std::move(*unconfirmed_), {}};
  begin(Phase::done, {});
}

void Grader::confirm(Fault fault) {
  Trial trial = std::move(pool_.front());
  pool_.erase(pool_.begin());
  if (phase_ == Phase::searching) unsearched_ = std::move(pool_);
  if (fault.kind == Kind::wrong) trial.truncate(fault.actual.size());
  if (fault.kind == Kind::hang && !finding) {
    // Each try would cost a timeout, so a hang is only cut short after the operation that hangs.
    begin(Phase::cutting_hang, prefixes(trial));
    finding = {std::move(fault), std::move(trial)};
    return;
  }
  const bool shrinks = fault.kind == Kind::wrong || fault.kind == Kind::crash;
  begin(Phase::shrinking, shrinks ? simpler_trials(trial, part, engine) : std::vector<Trial>());
  shrinking_ = {std::move(fault), std::move(trial)};
  if (!shrinks) attempts_ = most_attempts;
  if (pool_.empty()) finish_shrinking();
}

void Grader::finish_shrinking() {
  const auto length = [](const std::optional<Finding>& found) {
    return found && found->trial ? found->trial->size() : SIZE_MAX;
  };
  if (length(shrinking_) < length(finding)) finding = std::move(shrinking_);
  if (length(finding) <= longest_counterexample || ++attempts_ >= most_attempts)
    return begin(Phase::done, {});
  unsearched_.empty() ? next_stage() : begin(Phase::searching, std::move(unsearched_));
}

/// Each size is run without the loop and then with it. Slowness is reported, but is no failure.
void Grader::take_timing(const Run& run) {
  std::optional<Fault> fault = first_fault(batch(), run);
  if (fault && fault->kind != Kind::hang) {
    phase_ = Phase::searching;
    minor_cost.reset();
    return confirm(std::move(*fault));
  }
  if (!minor_cost) minor_cost.emplace();
  const std::size_t turn = 4 - pool_.size();
  std::uint64_t& setup = minor_cost->setup_milliseconds;
  if (turn % 2 == 0) setup = run.milliseconds;
  if (turn % 2 == 1 && !fault)
    minor_cost->milliseconds.at(turn / 2) = std::max(run.milliseconds, setup) - setup;
  pool_.erase(pool_.begin());
  if (fault || pool_.empty()) begin(Phase::done, {});
}

}  // namespace hl::classroom
