#include "classroom/grade_report.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/serialize.hpp>

#include <ranges>
#include <set>

#include "classroom/tutor.hpp"
#include "formats/prose.hpp"
#include "formats/text.hpp"

namespace hl::classroom {

namespace json = boost::json;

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
  const json::string* last = trial.expected.back().if_string();
  if (last != nullptr && last->starts_with("error: invalid"))
    return std::string(rules.back().words);

  std::set<const Rule*> others;
  const Rule* first = nullptr;
  for (const json::value& operation : trial.operations) {
    const bool has_finalizer = operation.at(0) == "alloc" && operation.get_array().size() == 3;
    const std::string name = has_finalizer ? "finalizer" : operation.at(0).get_string().c_str();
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

json::object counterexample(const Trial& trial, const Fault& fault, const Grader& grader) {
  const Aliases no_names;
  std::string lab;
  for (std::size_t at = 0; at < trial.size(); ++at) {
    lab += spell_operation(trial.operations[at], grader.engine.vocabulary);
    if (trial.expected[at] != true) lab += " => " + show_result(trial.expected[at], no_names);
    if (at + 1 == fault.actual.size())
      lab += "  # yours gave " + abbreviated(json::serialize(fault.actual.back()), 200);
    lab += "\n";
  }
  Tutor::Sentences why;
  WorkedLab worked(lab, grader.engine);
  // The other explanations speak of generations.
  const json::value& last = trial.operations.back().at(0);
  const bool suits_part = grader.part > 2 || last == "collect" || last == "live";
  if (fault.kind == Kind::wrong && suits_part && !worked.read.refused &&
      worked.read.lines.size() == trial.size() && worked.stop_at(trial.size() - 1)) {
    why = Tutor(worked, grader.engine).explain(trial.size() - 1, &fault.actual.back());
  }
  return {{"operations", trial.operations},
          {"expected", trial.expected},
          {"actual", fault.kind == Kind::wrong ? json::value(fault.actual) : json::value()},
          {"lab", lab},
          {"rule", rules_involved(trial, grader.part)},
          {"why", json::array(why.begin(), why.end())}};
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

json::object judge_minors(const MinorCost& cost, std::string& words) {
  const auto [small, large] = cost.milliseconds;
  json::object facts{{"grows", nullptr}, {"small_ms", nullptr}, {"large_ms", nullptr}};
  if (!small) {
    words += "Speed: too slow to measure. " + counted(MinorCost::allocations, "allocation") +
             " timed out.\n";
    return facts;
  }
  // A hundred times the old objects, and room for a noisy machine.
  const bool grows = !large || *large > 3 * *small + cost.setup_milliseconds / 2 + 50;
  facts["grows"] = grows;
  facts["small_ms"] = *small;
  if (large) facts["large_ms"] = *large;
  words += std::string("Speed: a minor's cost ") + (grows ? "GROWS" : "does not grow") +
           " with the old generation. " + counted(MinorCost::allocations, "allocation") + " took " +
           grouped(*small) + " ms beside " + counted(MinorCost::old_objects[0], "old object") +
           ", and " + (large ? grouped(*large) + " ms" : "timed out") + " beside " +
           grouped(MinorCost::old_objects[1]) + ".\n";
  return facts;
}

}  // namespace

json::object report(const Grader& grader) {
  json::object facts{{"verdict", grader.finding ? text(grader.finding->fault.kind) : "pass"},
                     {"part", grader.part},
                     {"programs", grader.programs_passed},
                     {"counterexample", nullptr}};
  std::string words = "Part " + std::to_string(grader.part);
  if (!grader.finding) {
    words +=
        " passed: " + counted(grader.programs_passed, "program") + " gave the right results.\n";
    if (grader.minor_cost) facts["minor_cost"] = judge_minors(*grader.minor_cost, words);
    facts["text"] = words;
    return facts;
  }

  const auto& [fault, trial] = *grader.finding;
  words += " failed: " + headline(fault) + "\n";
  if (trial && trial->size() != 0) {
    const json::object example = counterexample(*trial, fault, grader);
    const std::string lab(example.at("lab").get_string());
    words += "\nThis lab shows it, with the right results after each =>\n\n    " +
             boost::replace_all_copy(lab.substr(0, lab.size() - 1), "\n", "\n    ") + "\n\n";
    for (const json::value& sentence : example.at("why").get_array())
      words.append(sentence.get_string()).append("\n");
    words.append(example.at("rule").get_string()).append("\n");
    facts["counterexample"] = example;
  }
  facts["text"] = words;
  return facts;
}

}  // namespace hl::classroom
