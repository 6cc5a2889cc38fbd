// The engine's trace against the model's: the same events, in the same order.
#include <boost/test/unit_test.hpp>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "model/seeds.hpp"
#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"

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

// Worked by hand, as a check on the model's order too.
BOOST_AUTO_TEST_CASE(a_collection_takes_the_weak_steps_in_order) {
  const boost::json::value events = last_result(R"(
      alloc 8
      alloc 8
      alloc 8
      alloc 8 log
      alloc 8
      alloc 8
      set_global g o1
      set_ephemeron o2 o1 o1
      set_ephemeron o1 o6 o1
      set_ephemeron o1 o4 o5
      set_ephemeron o1 o3 o2
      set_ephemeron o1 o1 o3
      set_weak o6 w o6
      set_weak o1 w o4
      trace true
      minor
      events)");
  const boost::json::value expected = boost::json::parse(R"([
      {"event": "begin", "kind": "minor", "cause": "explicit"},
      {"event": "mark", "object": "o1", "from": {"global": "g"}},
      {"event": "mark", "object": "o3", "from": {"table": "o1", "key": "o1"}},
      {"event": "mark", "object": "o2", "from": {"table": "o1", "key": "o3"}},
      {"event": "clear_weak", "slot": {"object": "o1", "field": "w"}, "object": "o4"},
      {"event": "clear_weak", "slot": {"object": "o6", "field": "w"}, "object": "o6"},
      {"event": "candidate", "object": "o4"},
      {"event": "mark", "object": "o4", "from": null},
      {"event": "mark", "object": "o5", "from": {"table": "o1", "key": "o4"}},
      {"event": "remove_ephemeron", "slot": {"table": "o1", "key": "o6"}, "value": "o1"},
      {"event": "free", "object": "o6"},
      {"event": "finalize", "object": "o4"}])");
  const boost::json::array& all = events.as_array();
  BOOST_TEST_REQUIRE(all.size() == expected.as_array().size() + 6);  // five ages and the end
  BOOST_TEST(boost::json::array(all.begin(), all.end() - 6) == expected.as_array());
}

}  // namespace
}  // namespace hl::test
