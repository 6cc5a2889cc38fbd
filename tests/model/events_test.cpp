// The engine's trace against the model's: the same events, in the same order.
#include <boost/test/unit_test.hpp>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "model/seeds.hpp"
#include "support/checked_heap.hpp"

namespace hl::test {
namespace {

// Gives the kinds of event that came up.
std::set<std::string> compare_events(const boost::json::array& program, const char* reader) {
  CheckedHeap engine;
  model::Model naive;
  std::vector<boost::json::object> expected;
  std::set<std::string> kinds;
  naive.listen([&](const boost::json::object& event) { expected.push_back(event); });
  engine.exec({"trace", true});
  for (const boost::json::value& operation : program) {
    BOOST_TEST_INFO_SCOPE(operation);
    expected.clear();
    BOOST_REQUIRE_EQUAL(engine.exec(operation), naive.exec(operation));
    boost::json::array events = engine.exec(boost::json::array{reader}).as_array();
    for (std::size_t at = 0; at < std::min(events.size(), expected.size()); ++at) {
      boost::json::object& event = events[at].as_object();
      const bool is_narrated = event.erase("text") == 1;
      if (event != expected[at] || is_narrated != (reader == std::string_view("narrate"))) {
        BOOST_FAIL(reader << " gives " << event << " where the model has " << expected[at]);
      }
      kinds.emplace(event.at("event").as_string());
    }
    BOOST_REQUIRE_EQUAL(events.size(), expected.size());
  }
  return kinds;
}

BOOST_AUTO_TEST_CASE(engine_and_model_give_the_same_events) {
  std::set<std::string> kinds;
  for (std::uint64_t seed = 0; seed < model::seed_count() / 3; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const auto features = seed % 5 == 0 ? model::Features::plain : model::Features::weak;
    kinds.merge(compare_events(model::generate_program(seed, 400, features),
                               seed % 4 == 0 ? "narrate" : "events"));
  }
  BOOST_TEST(kinds.size() == 17);
}

}  // namespace
}  // namespace hl::test
