#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <map>
#include <set>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

/// Each box as one line of text, in order.
std::string outline(const json::value& picture) {
  std::string text;
  for (const json::value& box : picture.at("boxes").as_array()) {
    for (const json::value& line : box.at("lines").as_array()) {
      text.append(line.as_string()).append("|");
    }
    text.back() = '\n';
  }
  return text;
}

std::int64_t total(const json::value& items, const char* key) {
  std::int64_t sum = 0;
  for (const json::value& item : items.as_array()) sum += item.at(key).as_int64();
  return sum;
}

void require_each_object_drawn_once(const json::value& picture, const model::NaiveHeap& heap,
                                    CheckedHeap& engine) {
  std::map<Id, int> times_drawn;
  for (const json::value& box : picture.at("boxes").as_array()) {
    for (const json::value& range : box.at("ranges").as_array()) {
      for (Id id = parse_id(range.at(0).as_string()); id <= parse_id(range.at(1).as_string());
           ++id) {
        BOOST_REQUIRE(++times_drawn[id] == 1);
        BOOST_REQUIRE(heap.objects.at(id).old == (box.at("region") == "old"));
        const bool reachable = engine.exec({"why", id_text(id)}).at("reason") == "reachable";
        BOOST_REQUIRE(box.at("garbage") == !reachable);
      }
    }
  }
  BOOST_REQUIRE(times_drawn.size() == heap.objects.size());
}

BOOST_AUTO_TEST_CASE(a_picture_accounts_for_every_object_and_reference) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    model::Model model;
    CheckedHeap engine;
    for (const json::value& operation : model::generate_program(seed, 120)) {
      model.exec(operation);
      engine.exec(operation);
    }
    const model::NaiveHeap& heap = model.heap();
    std::size_t references = heap.globals.size();
    for (const auto& frame : heap.frames) references += frame.size();
    for (const auto& [id, object] : heap.objects) references += object.fields.size();

    const json::value whole = engine.exec({"draw", json::object{{"fold_from", 5}, {"most", 1000}}});
    require_each_object_drawn_once(whole, heap, engine);
    BOOST_REQUIRE(std::cmp_equal(total(whole.at("arrows"), "references"), references));
    require_each_object_drawn_once(engine.exec({"draw", json::object{{"most", 3}}}), heap, engine);
  }
}

BOOST_AUTO_TEST_CASE(a_long_list_folds) {
  BOOST_TEST(outline(last_result("chain 10000 8 as L\nset_global list L\ncollect\ndraw")) ==
             "o1 (L)|8 bytes\n9,998 objects|o2..o9999|79,984 bytes\no10000|8 bytes\n"
             "globals\n");
}

BOOST_AUTO_TEST_CASE(a_highlighted_object_is_unfolded_and_only_its_path_is_marked) {
  const json::value picture = last_result("chain 100 8\nset_global list o1\ndraw {highlight: o50}");
  std::int64_t on_path = 0;
  for (const json::value& box : picture.at("boxes").as_array()) {
    if (box.at("highlighted") == true) on_path += box.at("objects").as_int64();
  }
  BOOST_TEST(on_path == 50);
  BOOST_TEST(contains(outline(picture), "\no50|"));
}

BOOST_AUTO_TEST_CASE(every_state_is_named_in_words) {
  const json::value picture = last_result(
      "alloc 8\nset_global g o1\ncollect\nset_global g null\nalloc 8\nset_field o1 f o2\nminor\n"
      "alloc 8 log\nalloc 8\nset_field o3 f o4\nlabel o4 Buffer\npush_frame\ndraw");
  BOOST_TEST(outline(picture) ==
             "o1|8 bytes|garbage\no2|8 bytes, age 1|garbage, held by old\n"
             "o3|8 bytes, age 0|finalizer pending|garbage\n"
             "o4|Buffer|8 bytes, age 0|garbage, kept for a finalizer\nglobals\nframe 1\n");
  BOOST_TEST(picture.at("arrows").at(0).at("remembered") == true);
  BOOST_TEST(picture.at("arrows").at(1).at("remembered") == false);
}

BOOST_AUTO_TEST_CASE(a_tangle_and_a_deep_stack_stay_small) {
  std::string lab = "chain 3000 8\n";
  for (int at = 1; at <= 3000; ++at) {
    lab += "push_frame\nset_local x " + id_text(at) + "\nlabel " + id_text(at) + " L" +
           std::to_string(at) + "\n";
    for (int field = 1; field < 8; ++field) {
      lab += "set_field " + id_text(at) + " f" + std::to_string(field) + " " +
             id_text(at * field % 60 + 1) + "\n";
    }
  }
  const json::value picture = last_result(lab + "draw");
  BOOST_TEST(picture.at("boxes").as_array().size() < 75U);
  BOOST_TEST(picture.at("arrows").as_array().size() < 300U);
  BOOST_TEST(contains(picture.at("caption").as_string(), "Not drawn"));
}

BOOST_AUTO_TEST_CASE(bad_options_are_refused) {
  BOOST_TEST(last_result("draw {most: 0}") == "error: invalid setting");
  BOOST_TEST(last_result("draw {highlight: o1}") == "error: unknown object");
  BOOST_TEST(last_result("alloc 8\ncollect\ndraw {highlight: o1}") == "error: object freed");
  BOOST_TEST(last_result("plot") == "error: invalid setting");
}

BOOST_AUTO_TEST_CASE(a_short_run_is_plotted_exactly) {
  const json::value chart = last_result(
      "record true\nalloc 8\nset_global g o1\ncollect\nlimit 24\nalloc 16\nalloc 8\nplot {format: "
      "csv}");
  BOOST_TEST(chart.at("csv") ==
             "allocations,line,young_bytes,old_bytes,limit,minors,majors,visited\n"
             "0,,0,0,,0,0,0\n1,2,8,0,,0,0,0\n1,4,0,8,,0,1,1\n1,5,0,8,24,0,0,0\n"
             "2,6,16,8,24,0,0,0\n2,7,0,8,24,1,0,0\n3,7,8,8,24,0,0,0\n");
}

BOOST_AUTO_TEST_CASE(a_long_run_is_thinned_but_keeps_its_peak_and_totals) {
  const std::string lab =
      "record true\nalloc 8\nset_global g o1\nlimit 200\nchurn 300000 8 50 g x\nlimit 999\n"
      "alloc 700\nminor\nlimit 200\nchurn 300000 8 50 g x\n";
  const json::value points = last_result(lab + "plot {format: points}").at("points");
  const json::value counts = last_result(lab + "gen_stats");
  BOOST_TEST(points.as_array().size() <= 4U * 400 + 1);
  BOOST_TEST(counts.at("minor_collections") == total(points, "minors"));
  BOOST_TEST(counts.at("major_collections") == total(points, "majors"));
  BOOST_TEST(std::ranges::any_of(points.as_array(), [](const json::value& point) {
    return point.at("young_bytes").as_int64() >= 700;
  }));
}

BOOST_AUTO_TEST_CASE(values_weak_references_and_ephemerons_are_drawn) {
  const json::value picture = last_result(
      "alloc 8 as T\nalloc 8 as K\nalloc 8 as V\nset_global t T\nset_global k K\nset_weak V back "
      "T\n"
      "set_ephemeron T K V\nset_value V s \"a \\\"b\\\"\"\nset_value V n 1.5\ndraw {highlight: V}");
  BOOST_TEST(contains(outline(picture), "o3 (V)|8 bytes, age 0|n = 1.5|s = \"a \\\"b\\\"\"\n"));
  std::set<std::string> arrows;
  for (const json::value& arrow : picture.at("arrows").as_array()) {
    const json::value* kind = arrow.get_object().if_contains("kind");
    arrows.insert(
        json::serialize(json::array{arrow.at("from"), arrow.at("to"), arrow.at("label"),
                                    kind != nullptr ? *kind : "", arrow.at("highlighted")}));
  }
  const std::set<std::string> expected{
      R"(["globals","o1","t","",true])", R"(["globals","o2","k","",true])",
      R"x(["o1","o2","(key)","weak",false])x", R"x(["o1","o3","for o2 (K)","ephemeron",true])x",
      R"(["o3","o1","back","weak",false])"};
  BOOST_TEST(arrows == expected, boost::test_tools::per_element());
}

}  // namespace
}  // namespace hl::test
