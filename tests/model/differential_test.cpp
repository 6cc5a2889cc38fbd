// Compares the engine with the naive model on random programs. HEAPLAB_TEST_SEEDS sets how many.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "model/situations.hpp"
#include "support/checked_heap.hpp"

namespace {

namespace json = boost::json;
using hl::model::Model;
using hl::test::CheckedHeap;

constexpr std::uint64_t kDefaultSeeds = 150;
constexpr std::size_t kProgramLength = 500;

std::uint64_t seed_count() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): this program has one thread.
  const char* setting = std::getenv("HEAPLAB_TEST_SEEDS");
  return setting != nullptr ? std::stoull(setting) : kDefaultSeeds;
}

json::array program_for(std::uint64_t seed) {
  return hl::model::generate_program(seed, kProgramLength);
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

}  // namespace

BOOST_AUTO_TEST_SUITE(differential)

BOOST_AUTO_TEST_CASE(engine_and_model_agree_after_every_operation) {
  const json::array probes = json::parse(R"([["gen_stats"], ["live"]])").as_array();
  for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
    CheckedHeap engine;
    Model model;
    const auto compare = [&](const json::value& operation) {
      require_same(operation, engine.exec(operation), model.exec(operation));
    };

    const json::array program = program_for(seed);
    for (std::size_t step = 0; step < program.size(); ++step) {
      BOOST_TEST_CONTEXT("seed " << seed << ", step " << step << ": " << program[step]) {
        compare(program[step]);
        for (const json::value& probe : probes) compare(probe);
      }
    }
    BOOST_TEST_CONTEXT("seed " << seed << ", at the end") {
      for (const json::value& question : full_inspection(model)) compare(question);
      BOOST_TEST(model.heap().last_id > 0U);
    }
  }
}

// With no probes in between, an engine that tidies up only when it is asked a question gets no
// help.
BOOST_AUTO_TEST_CASE(engine_and_model_agree_on_a_whole_program_in_one_request) {
  for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
    Model model;
    json::array program = program_for(seed);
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
      BOOST_TEST_CONTEXT("seed " << seed << ", step " << step) {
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

BOOST_AUTO_TEST_SUITE_END()
