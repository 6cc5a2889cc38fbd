#include "classroom/shrinking.hpp"

#include "lab/spelling.hpp"

#include <map>

namespace hl::classroom {

namespace {

/// Short trials also lose each pair of operations, such as a push and its pop.
constexpr std::size_t longest_for_pairs = 18;

/// Fewer operations, then smaller numbers and ids. Each step lowers it, so shrinking ends.
using Weight = std::pair<std::size_t, std::uint64_t>;

Weight weight(const Trial& trial) {
  std::uint64_t sum = 0;
  for (const Value::List& operation : trial.operations) {
    for (const Value& word : operation) sum += 1 + word.id();
  }
  return {trial.size(), sum + (trial.last_ids.empty() ? 0 : 2 * trial.last_ids.back())};
}

class Shrinker {
 public:
  Shrinker(const Trial& trial, unsigned part, const Engine& engine)
      : trial_(trial), part_(part), engine_(engine) {}

  std::vector<Trial> run() && {
    const std::size_t size = trial_.size();
    for (std::size_t width = size / 2; width > 0; width /= 2) {
      for (std::size_t first = 0; first + width <= size; first += width) {
        std::vector<Value::List> edited = trial_.operations;
        std::fill_n(edited.begin() + static_cast<std::ptrdiff_t>(first), width, Value::List());
        offer(edited);
      }
    }
    for (std::size_t at = 0; at < size && size <= longest_for_pairs; ++at) {
      for (std::size_t other = at + 1; other < size; ++other) {
        std::vector<Value::List> edited = trial_.operations;
        edited[at] = edited[other] = {};
        offer(edited);
      }
      simplify(at);
    }
    std::vector<Trial> trials;
    trials.reserve(found_.size());
    for (auto& [key, trial] : found_) trials.push_back(std::move(trial));
    return trials;
  }

 private:
  void simplify(std::size_t at) {
    const Value::List& operation = trial_.operations[at];
    const auto offer_instead = [&](const Value::List& simpler) {
      std::vector<Value::List> edited = trial_.operations;
      edited[at] = simpler;
      offer(edited);
    };
    if (operation[0] == "alloc" && operation.size() == 3) offer_instead({"alloc", operation[1]});
    for (std::size_t word = 1; word < operation.size(); ++word) {
      Value::List simpler = operation;
      const Id id = operation[word].id();
      for (Id earlier = 1; earlier < std::min<Id>(id, 5); ++earlier) {
        simpler[word] = id_text(earlier);
        offer_instead(simpler);
      }
      const bool counts_rounds = word == 1 && (operation[0] == "chain" || operation[0] == "churn");
      if (!counts_rounds || !operation[1].is<std::uint64_t>()) continue;
      const auto rounds = static_cast<std::int64_t>(*operation[1].get<std::uint64_t>());
      for (const std::int64_t fewer : {rounds / 2, rounds <= 20 ? rounds - 1 : 0}) {
        simpler[1] = fewer;
        if (fewer > 0) offer_instead(simpler);
      }
    }
  }

  /// Renumbers an operation's ids. False if it names an object that is no longer made.
  bool renumber(Value::List& operation, const std::vector<Id>& new_last_ids) const {
    const auto first_of = [](const std::vector<Id>& last_ids, std::size_t at) {
      return at == 0 ? 1 : last_ids[at - 1] + 1;
    };
    for (Value& word : operation) {
      const Id id = word.id();
      const auto maker = static_cast<std::size_t>(std::ranges::lower_bound(trial_.last_ids, id) -
                                                  trial_.last_ids.begin());
      if (id == 0 || maker >= new_last_ids.size()) continue;
      const Id renumbered = first_of(new_last_ids, maker) + (id - first_of(trial_.last_ids, maker));
      if (renumbered > new_last_ids[maker]) return false;
      word = id_text(renumbered);
    }
    return true;
  }

  /// `edited` has an empty list for each operation that is left out.
  void offer(std::vector<Value::List> edited) {
    if (engine_.has_stopped()) return;
    Sandbox sandbox(engine_);
    Trial trial;
    std::vector<Id> new_last_ids;
    for (Value::List& operation : edited) {
      if (!operation.empty() && renumber(operation, new_last_ids)) trial.add(sandbox, operation);
      new_last_ids.push_back(sandbox.machine.heap.objects.last_id());
    }
    fit_to_part(trial, part_, engine_);
    if (trial.size() == 0 || weight(trial) >= weight(trial_)) return;
    std::pair key(weight(trial),
                  spell_literal(Value::List(trial.operations.begin(), trial.operations.end())));
    found_.emplace(std::move(key), std::move(trial));
  }

  const Trial& trial_;
  const unsigned part_;
  const Engine& engine_;
  std::map<std::pair<Weight, std::string>, Trial> found_;
};

}  // namespace

std::vector<Trial> prefixes(const Trial& trial) {
  std::vector<Trial> trials(trial.size(), trial);
  for (std::size_t at = 0; at < trials.size(); ++at) trials[at].truncate(at + 1);
  return trials;
}

std::vector<Trial> simpler_trials(const Trial& trial, unsigned part, const Engine& engine) {
  return Shrinker(trial, part, engine).run();
}

}  // namespace hl::classroom
