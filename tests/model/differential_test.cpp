// Compares the engine with the naive model on random programs. HEAPLAB_TEST_SEEDS sets how many.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "model/program_writer.hpp"
#include "model/seeds.hpp"
#include "model/situations.hpp"
#include "support/checked_heap.hpp"

namespace {

namespace json = boost::json;
using hl::model::Features;
using hl::model::kDefaultSeeds;
using hl::model::Model;
using hl::model::seed_count;
using hl::test::CheckedHeap;

constexpr std::size_t kProgramLength = 500;

json::array program_for(std::uint64_t seed, Features features = Features::plain) {
  return hl::model::generate_program(seed, kProgramLength, features);
}

// Each seed gives two programs: an even number stands for its plain one, an odd for its weak one.
json::array nth_program(std::uint64_t n) {
  return program_for(n / 2, n % 2 == 0 ? Features::plain : Features::weak);
}

// Compares as text, so that the order of an object's keys counts.
void require_same(const json::value& operation, const json::value& from_engine,
                  const json::value& from_model) {
  if (json::serialize(from_engine) != json::serialize(from_model)) {
    BOOST_FAIL(operation << "\n  engine: " << from_engine << "\n  model:  " << from_model);
  }
}

// Questions whose answers, together, show everything in the heap.
json::array full_inspection(const Model& model) {
  json::array questions =
      json::parse(R"([["roots"], ["live"], ["stats"], ["gen_stats"], ["finalizer_log"]])")
          .as_array();
  for (const auto& [id, object] : model.heap().objects) {
    questions.emplace_back(json::array{"inspect", hl::model::id_text(id)});
  }
  return questions;
}

// One object gains and loses dozens of weak references and pairs, between collections.
json::array wide_weak_program(std::uint64_t seed) {
  hl::model::ProgramWriter w(seed);
  const auto name = [&] { return "f" + std::to_string(w.below(60)); };
  w.emit({"alloc", 8});
  w.emit({"set_global", "wide", "o1"});
  for (int step = 0; step < 800; ++step) {
    const bool filling = step % 400 < 150 || w.one_in(10);
    const auto any = [&] { return hl::model::id_text(w.any_object()); };
    const auto target = [&] { return filling ? json::value(any()) : json::value(); };
    if (filling) w.emit({"alloc", 8});
    w.emit({"set_weak", "o1", name(), target()});
    w.emit({"set_ephemeron", "o1", any(), target()});
    if (w.one_in(4)) w.emit({"set_global", name(), target()});
    if (w.one_in(8)) w.emit({"set_field", "o1", name(), target()});
    if (w.one_in(8)) w.emit({"set_value", "o1", name(), name()});
    if (w.one_in(4)) w.emit({"swap_fields", "o1", name(), "o1", name()});
    if (!w.one_in(50)) continue;
    w.emit({w.one_in(6) ? "collect" : "minor"});
    w.emit({"inspect", "o1"});
  }
  return w.program;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(differential)

BOOST_AUTO_TEST_CASE(engine_and_model_agree_after_every_operation) {
  const json::array probes = json::parse(R"([["gen_stats"], ["live"]])").as_array();
  for (std::uint64_t n = 0; n < 2 * seed_count(); ++n) {
    CheckedHeap engine;
    Model model;
    const auto compare = [&](const json::value& operation) {
      require_same(operation, engine.exec(operation), model.exec(operation));
    };

    const json::array program = nth_program(n);
    for (std::size_t step = 0; step < program.size(); ++step) {
      BOOST_TEST_CONTEXT("program " << n << ", step " << step << ": " << program[step]) {
        compare(program[step]);
        for (const json::value& probe : probes) compare(probe);
      }
    }
    BOOST_TEST_CONTEXT("program " << n << ", at the end") {
      for (const json::value& question : full_inspection(model)) compare(question);
      BOOST_TEST(model.heap().last_id > 0U);
    }
  }
}

// With no probes in between, an engine that tidies up only when it is asked a question gets no
// help.
BOOST_AUTO_TEST_CASE(engine_and_model_agree_on_a_whole_program_in_one_request) {
  for (std::uint64_t n = 0; n < 2 * seed_count(); ++n) {
    Model model;
    json::array program = nth_program(n);
    json::array expected;
    for (const json::value& operation : program) expected.push_back(model.exec(operation));
    for (const json::value& question : full_inspection(model)) {
      program.push_back(question);
      expected.push_back(model.exec(question));
    }

    hl::Session engine;
    const json::array results = json::parse(engine.exec_json(json::serialize(program))).as_array();
    BOOST_TEST_REQUIRE(results.size() == program.size());
    for (std::size_t step = 0; step < program.size(); ++step) {
      BOOST_TEST_CONTEXT("program " << n << ", step " << step) {
        require_same(program[step], results[step], expected[step]);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_default_programs_reach_the_hard_cases) {
  std::vector<std::string> wanted = {"invalid arguments",
                                     "unknown operation",
                                     "unknown object",
                                     "object freed",
                                     "invalid size",
                                     "invalid count",
                                     "invalid finalizer",
                                     "invalid field",
                                     "invalid name",
                                     "invalid limit",
                                     "invalid setting",
                                     "no frame",
                                     "too large",
                                     "churn: object freed",
                                     "churn: unknown object",
                                     "finalizer inside minor",
                                     "finalizer inside collect",
                                     "remembered rises in minor",
                                     "remembered falls in minor",
                                     "remembered rises in chain",
                                     "remembered rises in churn",
                                     "promote_age lowered past an age",
                                     "many fields",
                                     "many globals",
                                     "many locals"};
  for (const std::string allocator : {"alloc", "chain", "churn"}) {
    wanted.push_back(allocator + ": out of memory");
    for (const std::string event : {"minor", "major", "collect_every", "finalizer", "promotion"}) {
      wanted.push_back(std::string(event).append(" inside ").append(allocator));
    }
  }
  for (const std::string store : {"set_field", "copy_field", "swap_fields"}) {
    wanted.push_back("remembered rises in " + store);
    wanted.push_back("remembered falls in " + store);
  }

  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < kDefaultSeeds; ++seed) {
    seen.merge(hl::model::situations_in(program_for(seed)));
  }
  for (const std::string& situation : wanted) {
    BOOST_TEST(seen.contains(situation), "some program should reach: " << situation);
  }
}

BOOST_AUTO_TEST_CASE(the_default_programs_reach_the_hard_cases_of_weakness) {
  std::set<std::string> wanted = {"invalid value",
                                  "churn: reference over weak",
                                  "churn: reference over value",
                                  "weak cleared in a minor: old to young",
                                  "weak cleared in a minor: young to young",
                                  "weak cleared in a major: old to old",
                                  "weak cleared in a major: young to old",
                                  "weak cleared: after its holder's promotion",
                                  "weak cleared: in an old holder that was packed",
                                  "weak cleared: in a dead holder",
                                  "weak cleared: in what a finalizer keeps",
                                  "weak cleared: to a candidate",
                                  "weak cleared: to what a candidate keeps",
                                  "weak cleared: to what is revived",
                                  "weak kept: in what a finalizer keeps",
                                  "holder freed: its weak target lives",
                                  "holder freed: it has values",
                                  "value marked: the table is the key",
                                  "value marked: only a finalizer keeps the key",
                                  "value marked: only a finalizer keeps the table",
                                  "chain through a key",
                                  "chain through a table",
                                  "chain against the order of ids",
                                  "long chain in a minor",
                                  "long chain in a major",
                                  "pair overwritten",
                                  "pair removed by the program",
                                  "pair removed: the value points at its key",
                                  "pair removed: the value is the key",
                                  "pair removed: table, key and value are one",
                                  "table freed: the value points at it",
                                  "table promoted before its key",
                                  "table and key promoted before the value"};
  const auto want = [&](const auto&... parts) { wanted.insert((std::string() + ... + parts)); };
  for (const char* operation : {"alloc", "chain", "churn", "minor", "collect"}) {
    for (const char* event : {"weak cleared", "value marked", "pair removed"}) {
      want(event, " inside ", operation);
    }
  }
  for (const char* kind : {"minor", "major"}) {
    for (const char* age : {"young", "old"}) {
      want("table freed in a ", kind, ": its ", age, " key lives");
      for (const char* other : {"young", "old"}) {
        want("value marked in a ", kind, ": ", age, " table, ", other, " key");
        want("pair removed in a ", kind, ": ", age, " table, ", other, " value");
      }
    }
  }
  for (const char* before : {"null", "reference", "weak", "value"}) {
    for (const char* store :
         {"set_field: null", "set_field: reference", "set_weak: null", "set_weak: weak",
          "set_value: value", "copy_field: null", "copy_field: reference", "copy_field: weak",
          "copy_field: value", "swap_fields: reference", "swap_fields: weak",
          "swap_fields: value"}) {
      want(store, " over ", before);
    }
  }

  for (std::uint64_t seed = 0; seed < kDefaultSeeds && !wanted.empty(); ++seed) {
    for (const std::string& seen :
         hl::model::weak_situations_in(program_for(seed, Features::weak))) {
      wanted.erase(seen);
    }
  }
  BOOST_TEST(wanted.empty(), "no program reaches: " << json::value_from(wanted));
}

BOOST_AUTO_TEST_CASE(a_seed_decides_its_program) {
  BOOST_TEST(program_for(1) == program_for(1));
  BOOST_TEST(program_for(1) != program_for(2));
}

// Owners grow wide and are cleared again, which packs their fields under the remembered set's feet.
BOOST_AUTO_TEST_CASE(engine_and_model_agree_as_wide_owners_fill_and_empty) {
  for (std::uint64_t seed = 0; seed < seed_count() / 30; ++seed) {
    std::mt19937_64 random(seed);
    CheckedHeap engine;
    Model model;
    const auto compare = [&](const json::value& operation) {
      json::value result = engine.exec(operation);
      require_same(operation, result, model.exec(operation));
      return result;
    };
    const auto name = [&] { return "f" + std::to_string(random() % 60); };
    compare({"alloc", 8});
    compare({"set_global", "wide", "o1"});
    compare(json::array{"push_frame"});
    for (int step = 0; step < 1200; ++step) {
      const bool filling = step % 400 < 150;
      const json::value target = filling || random() % 10 == 0 ? compare({"alloc", 8}) : nullptr;
      compare({"set_field", "o1", name(), target});
      compare({"set_global", name(), target});
      compare({"set_local", name(), target});
      if (random() % 4 == 0) compare({"swap_fields", "o1", name(), "o1", name()});
      if (random() % 150 != 0) continue;
      // `compare` collects a copy of the heap, which must free what the heap itself then does.
      const json::value on_a_copy = engine.exec(json::array{"compare"}).at("collectors").at(5);
      BOOST_TEST(on_a_copy.at("freed") == compare(json::array{"minor"}).as_array().size());
    }
    compare(json::array{"collect"});
    for (const json::value& question : full_inspection(model)) compare(question);
  }
}

// Likewise with weak references, which the collector empties too, and with a wide table.
BOOST_AUTO_TEST_CASE(engine_and_model_agree_as_wide_weak_holders_fill_and_empty) {
  for (std::uint64_t seed = 0; seed < seed_count() / 30; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    CheckedHeap engine;
    Model model;
    for (const json::value& operation : wide_weak_program(seed)) {
      require_same(operation, engine.exec(operation), model.exec(operation));
    }
    for (const json::value& question : full_inspection(model)) {
      require_same(question, engine.exec(question), model.exec(question));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
