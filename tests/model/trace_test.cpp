#include <boost/test/unit_test.hpp>
#include <map>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

model::Id number(const json::value& id) { return parse_id(id.as_string()); }

/// A heap that knows nothing but events.
class Replay {
 public:
  void apply(const json::value& event) {
    const std::string kind(event.at("event").as_string());
    seen.insert(kind);
    if (kind == "alloc")
      heap_.objects[number(event.at("object"))].size = event.at("size").as_int64();
    if (kind == "store") store(event);
    if (kind == "pop_frame") frames_.erase(event.at("frame").as_int64());
    if (kind == "begin") marked_.clear();
    if (kind == "mark") mark(event);
    if (kind == "age") object(event).age = event.at("age").as_int64();
    if (kind == "promote") BOOST_REQUIRE(!std::exchange(object(event).old, true));
    if (kind == "finalize") heap_.finalizer_log.push_back(number(event.at("object")));
    if (kind == "free") {
      BOOST_REQUIRE(!marked_.contains(number(event.at("object"))));
      BOOST_REQUIRE(heap_.objects.erase(number(event.at("object"))) == 1);
    }
    if (kind == "end") {
      BOOST_REQUIRE(event.at("bytes") == heap_.used_bytes() &&
                    event.at("visited") == marked_.size());
    }
  }

  void require_same_as(const model::NaiveHeap& expected) {
    BOOST_REQUIRE(heap_.globals == expected.globals &&
                  heap_.finalizer_log == expected.finalizer_log);
    for (std::size_t depth = 1; depth <= expected.frames.size(); ++depth) {
      BOOST_REQUIRE(frames_[static_cast<std::int64_t>(depth)] == expected.frames[depth - 1]);
    }
    BOOST_REQUIRE(heap_.objects.size() == expected.objects.size());
    for (const auto& [id, wanted] : expected.objects) {
      const model::Object& built = heap_.objects.at(id);
      BOOST_REQUIRE(built.size == wanted.size && built.fields == wanted.fields &&
                    built.old == wanted.old);
      BOOST_REQUIRE(built.old || built.age == wanted.age);
    }
  }

  std::set<std::string> seen;

 private:
  model::Object& object(const json::value& event) {
    return heap_.objects.at(number(event.at("object")));
  }

  std::pair<model::Slots&, std::string> find(const json::value& slot) {
    const auto name = [&](const char* key) { return std::string(slot.at(key).as_string()); };
    if (slot.as_object().contains("global")) return {heap_.globals, name("global")};
    if (slot.as_object().contains("local"))
      return {frames_[slot.at("frame").as_int64()], name("local")};
    return {object(slot).fields, name("field")};
  }

  static model::Reference reference(const json::value& id) {
    return id.is_null() ? model::Reference() : number(id);
  }

  void store(const json::value& event) {
    const auto [slots, name] = find(event.at("slot"));
    BOOST_REQUIRE(model::load(slots, name) == reference(event.at("previous")));
    model::store(slots, name, reference(event.at("value")));
  }

  void mark(const json::value& event) {
    BOOST_REQUIRE(marked_.insert(number(event.at("object"))).second);
    if (event.at("from").is_null()) return;
    const auto [slots, name] = find(event.at("from"));
    BOOST_REQUIRE(model::load(slots, name) == number(event.at("object")));
  }

  model::NaiveHeap heap_;
  std::map<std::int64_t, model::Slots> frames_;
  std::set<model::Id> marked_;
};

/// The events of a lab's last line, as "mark o1, free o2".
std::string outline(const std::string& setup, const std::string& line) {
  std::string text;
  const json::value events = last_result(setup + "\ntrace true\n" + line + "\nevents");
  for (const json::value& event : events.as_array()) {
    text += (text.empty() ? "" : ", ") + std::string(event.at("event").as_string());
    for (const char* key : {"kind", "object", "value"}) {
      const json::value* detail = event.as_object().if_contains(key);
      if (detail != nullptr && detail->is_string()) text += " " + std::string(detail->as_string());
    }
  }
  return text;
}

BOOST_AUTO_TEST_SUITE(tracing)

BOOST_AUTO_TEST_CASE(changes_no_result_and_replays_to_the_same_heap) {
  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CheckedHeap engine;
    model::Model naive;
    Replay replay;
    engine.exec({"trace", true});
    for (const json::value& operation : model::generate_program(seed, 300)) {
      BOOST_REQUIRE_EQUAL(engine.exec(operation), naive.exec(operation));
      const json::value events = engine.exec(json::array{"narrate"});
      for (const json::value& event : events.as_array()) replay.apply(event);
      replay.require_same_as(naive.heap());
    }
    seen.merge(replay.seen);
  }
  BOOST_TEST(seen.size() == 12);
}

BOOST_AUTO_TEST_CASE(marks_are_depth_first_by_name) {
  BOOST_TEST(
      outline(
          "chain 2 8\nalloc 8\nalloc 8\nset_field o1 z o3\nset_field o1 a o4\nset_field o4 x o3\n"
          "alloc 8\npush_frame\nset_local a o5\nset_global g o1",
          "collect") ==
      "begin major, mark o1, mark o4, mark o3, mark o2, mark o5, promote o1, promote o2, "
      "promote o3, promote o4, promote o5, end major");
}

BOOST_AUTO_TEST_CASE(a_minor_goes_through_its_phases) {
  BOOST_TEST(
      outline("alloc 8\nset_global g o1\ncollect\nalloc 8\nset_field o1 f o2\nminor\n"
              "alloc 8\nset_global y o3\nalloc 8 revive:r\nalloc 8\nalloc 8 log\nset_field o4 f o6",
              "minor") ==
      "begin minor, mark o3, mark o2, candidate o4, candidate o6, mark o4, mark o6, free o5, "
      "finalize o4, store o4, finalize o6, age o2, age o3, age o4, age o6, promote o2, end minor");
}

BOOST_AUTO_TEST_CASE(loops_and_the_barrier) {
  const std::string old = "alloc 8\nset_global g o1\ncollect";
  BOOST_TEST(outline(old, "churn 2 8 1 g f") ==
             "alloc o2, store o2, barrier o2, alloc o3, store o3, barrier o3");
  BOOST_TEST(outline(old, "set_field o1 never null") == "store");
  BOOST_TEST(outline("alloc 8\nlimit 16", "chain 2 8") ==
             "alloc o2, begin minor, mark o2, free o1, age o2, end minor, alloc o3, store o3");
}

BOOST_AUTO_TEST_CASE(a_collection_that_is_called_off_leaves_no_events) {
  Session session;
  run_lab(session, "chain 100 8\nset_global g o1\ntrace true");
  session.set_quota(R"({"work": 50})");
  BOOST_TEST(session.exec_json(R"([["collect"], ["events"]])") == R"(["error: too large",[]])");
}

BOOST_AUTO_TEST_CASE(unread_events_stop_at_a_million) {
  Session session;
  const std::string_view answer =
      session.exec_json(R"([["trace",true],["chain",500010,8],["events"],["events"]])");
  BOOST_TEST(answer.ends_with(R"({"event":"dropped","count":19}],[]])"));
}

BOOST_AUTO_TEST_CASE(a_narrated_lab_is_summarised) {
  const json::array steps =
      last_step("chain 50 8\ncollect", R"({"steps": 3})").at("steps").as_array();
  BOOST_TEST(steps.size() == 6);
  BOOST_TEST(steps.at(1).at("text") == "Free o1, 8 bytes: no root leads to it.");
  BOOST_TEST(steps.at(4).at("text") == "... and 47 more objects like that.");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(a_line_can_stop_as_one_of_its_collections_starts) {
  Session session;
  const json::value steps =
      run_lab(session, "alloc 8\nset_global g o1\nlimit 24\nchurn 9 8 9 g x\nlive",
              R"({"until_line": 4, "until_collection": 2})");
  BOOST_TEST(steps.as_array().size() == 4U);
  BOOST_TEST(steps.at(3).at("result") == "error: interrupted");
  BOOST_TEST(std::string(session.exec_json(R"([["live"]])")) == R"([["o1","o4","o5"]])");
}

}  // namespace
}  // namespace hl::test
