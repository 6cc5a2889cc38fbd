#include "classroom/grade_report.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <ranges>
#include <set>

#include "classroom/tutor.hpp"
#include "lab/spelling.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl::classroom {

namespace {

using Kind = Fault::Kind;

/// A rule is involved if its Part is being tested and the program has one of its `operations`.
struct Rule {
  unsigned part;
  std::string_view operations;
  std::string_view words;
};

// clang-format off
constexpr std::array<Rule, 11> rules{{
    {4, " churn ",
     "Part 4: churn allocates just as alloc does, and stores every keep-th object just as set_field does."},
    {3, " copy_field swap_fields ",
     "Part 3: every store needs the write barrier: copy_field's destination, and both of swap_fields' slots."},
    {3, " limit ",
     "Part 3: an object that does not fit starts a minor, then a major if need be, and only then fails. "
     "An exact fit starts nothing, and an object larger than the limit fails at once. "
     "A failed allocation uses no id, and a running chain's head is a root."},
    {1, " limit ",
     "Part 1: an object that does not fit starts one collection, and fails if it still does not. "
     "An exact fit starts nothing, and an object larger than the limit fails at once. "
     "A failed allocation uses no id, and a running chain's head is a root."},
    {2, " finalizer finalizer_log ",
     "Part 2: the unreachable objects whose finalizers have not run are all chosen first. They and what "
     "they reach are kept. After the sweep, those finalizers run in id order, once ever."},
    {3, " minor ",
     "Part 3: a minor keeps each young object that a root or any old object leads to. The write barrier "
     "must note every old-to-young reference, whether set_field, chain, churn or promotion made it. "
     "Every survivor ages, and is old after two minors."},
    {3, " gen gen_stats ",
     "Part 3: new objects are young, and every survivor of a major is old. remembered counts the old "
     "objects that point at a young one right now."},
    {1, " push_frame pop_frame ",
     "Part 1: the locals of every frame on the stack are roots. Popping a frame discards them, and a new "
     "frame has none."},
    {1, " collect ",
     "Part 1: each collection starts afresh, and frees exactly what no root reaches, however long the "
     "path. It lists the ids in numeric order, and gives their bytes back."},
    {1, " live ", "Part 1: live lists every object not yet freed, in numeric order: o9 comes before o10."},
    {1, "",
     "Part 1: each operation has one exact result. Errors are results too, and a failed operation changes nothing."},
}};
// clang-format on

/// The program is as short as it can be, so whatever it still uses is likely to matter. The rule of
/// its last operation comes first.
std::string rules_involved(const Trial& trial, unsigned part) {
  constexpr std::size_t most_rules = 3;
  const auto* last = trial.expected.back().get<Error>();
  if (last != nullptr && (*last == Error::invalid_arguments ||
                          (*last >= Error::invalid_size && *last <= Error::invalid_setting)))
    return std::string(rules.back().words);

  std::set<const Rule*> others;
  const Rule* first = nullptr;
  for (const Value::List& operation : trial.operations) {
    const bool has_finalizer = operation.at(0) == "alloc" && operation.size() == 3;
    const std::string name(has_finalizer ? "finalizer" : operation.at(0).text());
    const auto rule = std::ranges::find_if(rules, [&](const Rule& each) {
      return each.part <= part && each.operations.find(" " + name + " ") != std::string_view::npos;
    });
    first = rule != rules.end() ? &*rule : nullptr;
    if (first != nullptr) others.insert(first);
  }
  if (first == nullptr) first = others.empty() ? &rules.back() : *others.begin();
  others.erase(first);
  std::string words(first->words);
  for (const Rule* rule : others | std::views::take(most_rules - 1))
    words.append("\n").append(rule->words);
  return words;
}

Counterexample counterexample(const Trial& trial, const Fault& fault, const Grader& grader) {
  const Aliases no_names;
  std::string lab;
  for (std::size_t at = 0; at < trial.size(); ++at) {
    lab += spell_operation(trial.operations[at], grader.engine.vocabulary);
    if (trial.expected[at] != true) lab += " => " + show_result(trial.expected[at], no_names);
    if (at + 1 == fault.actual.size())
      lab += "  # yours gave " + abbreviated(spell_literal(fault.actual.back()), 200);
    lab += "\n";
  }
  Tutor::Sentences why;
  WorkedLab worked(lab, grader.engine);
  // The other explanations speak of generations.
  const Value& last = trial.operations.back().at(0);
  const bool suits_part = grader.part > 2 || last == "collect" || last == "live";
  if (fault.kind == Kind::wrong && suits_part && !worked.read.refused &&
      worked.read.lines.size() == trial.size() && worked.stop_at(trial.size() - 1)) {
    why = Tutor(worked, grader.engine).explain(trial.size() - 1, &fault.actual.back());
  }
  return {lab, rules_involved(trial, grader.part), why};
}

std::string headline(const Fault& fault) {
  switch (fault.kind) {
    case Kind::wrong:
      return "a wrong result.";
    case Kind::crash:
      return "a crash. The program ended before it had answered, with " + fault.detail;
    case Kind::hang:
      return "a hang. The program gave no answer in the time allowed.";
    case Kind::flood:
      return "a flood. The program printed far more than its answers, such as:\n    " +
             fault.detail;
    case Kind::stray_output:
      return "stray output. Each line must be a JSON array with one result for each operation, and "
             "this is not:\n    " +
             fault.detail + "\nPrint anything else to standard error.";
    case Kind::not_fresh:
      break;
  }
  return "a program gave a wrong result after others, but the right one by itself.\nEach line must "
         "run on a fresh heap.";
}

std::optional<bool> judge_minors(const MinorCost& cost, std::string& words) {
  const auto [small, large] = cost.milliseconds;
  if (!small) {
    words += "Speed: too slow to measure. " + counted(MinorCost::allocations, "allocation") +
             " timed out.\n";
    return std::nullopt;
  }
  // The large heap has 100 times the old objects, so real growth is far beyond this margin for
  // noise.
  const bool grows = !large || *large > 3 * *small + cost.setup_milliseconds / 2 + 50;
  words += std::string("Speed: a minor's cost ") + (grows ? "GROWS" : "does not grow") +
           " with the old generation. " + counted(MinorCost::allocations, "allocation") + " took " +
           grouped(*small) + " ms beside " + counted(MinorCost::old_objects[0], "old object") +
           ", and " + (large ? grouped(*large) + " ms" : "timed out") + " beside " +
           grouped(MinorCost::old_objects[1]) + ".\n";
  return grows;
}

}  // namespace

GradeReport report(const Grader& grader) {
  GradeReport made;
  std::string& words = made.text = "Part " + std::to_string(grader.part);
  if (!grader.finding) {
    words +=
        " passed: " + counted(grader.programs_passed, "program") + " gave the right results.\n";
    if (grader.minor_cost) made.minor_cost_grows = judge_minors(*grader.minor_cost, words);
    return made;
  }

  const auto& [fault, trial] = *grader.finding;
  words += " failed: " + headline(fault) + "\n";
  if (!trial || trial->size() == 0) return made;
  const auto& [lab, rule, why] = made.counterexample.emplace(counterexample(*trial, fault, grader));
  words += "\nThis lab shows it, with the right results after each =>\n\n    " +
           boost::replace_all_copy(lab.substr(0, lab.size() - 1), "\n", "\n    ") + "\n\n";
  for (const std::string& sentence : why) words.append(sentence).append("\n");
  words.append(rule).append("\n");
  return made;
}

}  // namespace hl::classroom
