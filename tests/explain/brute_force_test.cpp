// The explainer against definitions worked out the slow way, on the naive model's heap.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <random>

#include "explain/brute_force.hpp"
#include "model/program_generator.hpp"

namespace hl::test::brute_force {
namespace {

namespace json = boost::json;

BOOST_AUTO_TEST_CASE(why_and_retained_as_random_programs_run) {
  std::set<std::string> reasons;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Both both;
    std::size_t count = 0;
    for (const json::value& operation : model::generate_program(seed, 200)) {
      BOOST_REQUIRE_EQUAL(both.engine.exec(operation), both.naive.exec(operation));
      if (++count % 23 == 0 && both.naive.heap().objects.size() < 60)
        reasons.merge(both.check_why_and_retained());
    }
  }
  BOOST_TEST(reasons.size() == 5);
}

BOOST_AUTO_TEST_CASE(why_and_retained_on_tangled_graphs) {
  std::mt19937_64 random(1);
  for (unsigned round = 0; round < 120; ++round) {
    Both both;
    both.build_random_graph(random, 30, 35 + round / 2);
    BOOST_TEST(both.check_why_and_retained().contains("reachable"));
  }
}

BOOST_AUTO_TEST_CASE(cuts_on_small_graphs) {
  std::mt19937_64 random(2);
  std::size_t largest = 0;
  for (int round = 0; round < 120; ++round) {
    Both both;
    both.build_random_graph(random, 5, 12);
    const std::vector<Link> links = links_of(both.naive.heap());
    for (const auto& [id, object] : both.naive.heap().objects) {
      const json::value expected = smallest_cut(links, id, false);
      BOOST_REQUIRE_EQUAL(both.engine.exec({"cut", model::id_text(id)}), expected);
      BOOST_REQUIRE_EQUAL(both.engine.exec({"cut", model::id_text(id), "roots"}),
                          smallest_cut(links, id, true));
      largest = std::max(largest, expected.as_array().size());
    }
  }
  BOOST_TEST(largest >= 4);
}

}  // namespace
}  // namespace hl::test::brute_force
