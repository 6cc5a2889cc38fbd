#include <boost/test/unit_test.hpp>

#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

std::string operation(std::string_view lab) {
  return json::serialize(last_step(lab).at("operation"));
}
bool correct(const std::string& lab) { return last_step(lab).at("correct").as_bool(); }

/// "line:column: message", after checking that nothing ran.
std::string refusal(std::string_view lab) {
  Session session;
  const json::value answer = run_lab(session, lab);
  BOOST_TEST(session.heap().objects.last_id() == 0);
  if (answer.is_array()) return "accepted";
  return json::serialize(answer.at("line")) + ":" + json::serialize(answer.at("column")) + ": " +
         std::string(answer.at("message").as_string());
}

BOOST_AUTO_TEST_SUITE(labs)

BOOST_AUTO_TEST_CASE(a_word_is_read_as_its_place_expects) {
  BOOST_TEST(operation("alloc 8 as A\nset_field A 0 null") == R"(["set_field","o1","0",null])");
  BOOST_TEST(operation("set_field o1 null o1") == R"(["set_field","o1","null","o1"])");
  BOOST_TEST(operation("set_global as o1") == R"(["set_global","as","o1"])");
  BOOST_TEST(operation(R"(set_global "a b\"#" o1 # note)") == R"(["set_global","a b\"#","o1"])");
  BOOST_TEST(operation("get_global a#b") == R"(["get_global","a#b"])");
  BOOST_TEST(operation(R"(label o1 "null")") == R"(["label","o1","null"])");
  BOOST_TEST(operation(R"(configure {"promote_age": 3})") == R"(["configure",{"promote_age":3}])");
  BOOST_TEST(operation("configure {promote_age: 3}") == R"(["configure",{"promote_age":3}])");
}

BOOST_AUTO_TEST_CASE(a_failing_operation_is_a_result) {
  for (const std::string size : {"0", "-1", "8.0", "1e2", "eight", "\"8\"", "true", "null"}) {
    BOOST_TEST(last_result("alloc " + size) == "error: invalid size", size);
  }
  BOOST_TEST(last_result("alloc 99999999999999999999999") == "error: too large");
  BOOST_TEST(last_result("alloc") == "error: invalid arguments");
  BOOST_TEST(last_result("collect now") == "error: invalid arguments");
  BOOST_TEST(last_result("gen o01") == "error: unknown object");
  BOOST_TEST(last_result("alloc 0 as A\ngen A") == "error: unknown object");
  BOOST_TEST(correct("gen nobody => error: unknown object"));
}

BOOST_AUTO_TEST_CASE(layout_changes_nothing) {
  for (const char* lab : {"\uFEFFalloc 8 as A\r\n\r\ngen A\r\n", "\tALLOC\t8 AS A\n#\n Gen A",
                          "alloc\u00A08 as A\r\rgen A"}) {
    const json::object step = last_step(lab);
    BOOST_TEST(step.at("line") == 3);
    BOOST_TEST(step.at("result") == "nursery");
  }
}

BOOST_AUTO_TEST_CASE(names_last_as_long_as_the_handle_and_are_not_roots) {
  Session session;
  run_lab(session, "alloc 8 as A\nalloc 8 as B\nalloc 8 as A");
  BOOST_TEST(run_lab(session, "inspect A").at(0).at("result").at("id") == "o3");
  BOOST_TEST(run_lab(session, "collect").at(0).at("shown") == "[o1, o2 (B), o3 (A)]");
}

BOOST_AUTO_TEST_CASE(an_object_shows_the_first_name_that_it_still_has) {
  std::string lab = "alloc 8 as A\nset_global g A\nget_global g as B\nget_global g as C\n";
  const std::vector<std::pair<std::string, std::string>> moves{
      {"get_global g as A", "o1 (A)"}, {"alloc 8 as A", "o1 (B)"},
      {"get_global g as A", "o1 (B)"}, {"alloc 8 as C", "o1 (B)"},
      {"get_global h as B", "o1 (A)"}, {"alloc 8 as A", "o1"}};
  for (const auto& [line, shown] : moves) {
    lab += line + "\n";
    BOOST_TEST(last_step(lab + "get_global g").at("shown") == shown.c_str(), lab);
  }
}

BOOST_AUTO_TEST_CASE(predictions) {
  const std::string two = "alloc 8 log as A\nalloc 8 log as B\n";
  BOOST_TEST(correct(two + "live => [B, o1]"));
  BOOST_TEST(!correct(two + "live => [B]"));
  BOOST_TEST(correct(two + "collect\nfinalizer_log => [A, B]"));
  BOOST_TEST(!correct(two + "collect\nfinalizer_log => [B, A]"));
  BOOST_TEST(correct(two + "stats => {bytes: 16, freed: ?}"));
  BOOST_TEST(!correct(two + "stats => {bytes: 17}"));
  BOOST_TEST(!correct(two + "stats => {byts: 16}"));
  BOOST_TEST(correct(two + "set_field A x B\ninspect A => {fields: {x: B}, label: null}"));
  BOOST_TEST(correct("alloc 8 as nursery\ngen nursery => nursery"));
  BOOST_TEST(correct("alloc 8\nlabel o1 12\ninspect o1 => {label: 12}"));
  BOOST_TEST(correct("chain 500 8\ncollect=>[o1..o500]"));
  BOOST_TEST(!correct("chain 500 8\ncollect => [o1..o99999999999999]"));
  BOOST_TEST(!correct("push_frame => \"1\""));
  BOOST_TEST(last_step(two + "live => [B, A]").at("expected") == json::array({"o2", "o1"}));
}

BOOST_AUTO_TEST_CASE(a_blank_is_not_judged) {
  for (const char* lab : {"live => ?", "stats => {freed: ?}"}) {
    BOOST_TEST(last_step(lab).at("blank") == true);
    BOOST_TEST(!last_step(lab).contains("correct"));
  }
}

BOOST_AUTO_TEST_CASE(long_lists_are_shown_as_ranges) {
  BOOST_TEST(last_step("chain 9000 8\nalloc 8 as Z\nlive").at("shown") == "[o1..o9000, o9001 (Z)]");
  BOOST_TEST(last_step("chain 3 8\nalloc 8 as Z\nchain 4 8\nlive").at("shown") ==
             "[o1, o2, o3, o4 (Z), o5..o8]");
  std::string named;
  for (int at = 0; at < 999; ++at) named += "alloc 8 as N" + std::to_string(at) + "\n";
  BOOST_TEST(last_step(named + "chain 2 8\nalloc 8 as Z\nchain 9 8\nlive")
                 .at("shown")
                 .as_string()
                 .ends_with("o999 (N998), o1000, and 11 more]"));
}

BOOST_AUTO_TEST_CASE(a_json_lab_has_lines_comments_and_trailing_commas) {
  Session session;
  const json::value steps =
      run_lab(session, "// lab\n[[\"alloc\", 8], /* a\nb */\n 7,\n [\"gen\",\n\"o\\u0031\"],\n]\n");
  BOOST_TEST(steps.as_array().size() == 3);
  BOOST_TEST(steps.at(0).at("line") == 2);
  BOOST_TEST(steps.at(1).at("line") == 4);
  BOOST_TEST(steps.at(1).at("result") == "error: invalid arguments");
  BOOST_TEST(steps.at(2).at("line") == 5);
  BOOST_TEST(steps.at(2).at("source") == "gen o1");
  BOOST_TEST(steps.at(2).at("result") == "nursery");
}

BOOST_AUTO_TEST_CASE(an_unreadable_line_refuses_the_file_and_says_why) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"alloc 8\n  colect", R"(2:3: unknown operation "colect"; did you mean "collect"?)"},
      {"alloc 8 as Node\ngen Nod", R"(2:5: unknown object "Nod")"},
      {"alloc 8 as o5", "1:12: a name cannot look like an id"},
      {"alloc 8 as null", "1:12: a name cannot look like an id or be null"},
      {"alloc 8 as", "1:9: \"as\" needs a name"},
      {"collect as A", "1:9: \"collect\" gives no id"},
      {"alloc 8 as A B", "1:14: unexpected text"},
      {"get_global \"é", "1:12: this string has no closing"},
      {"set_global é 'x'", "1:14: single quotes"},
      {"get_global \u201Cx\u201D", "1:12: curly quotes"},
      {"limit None", "1:7: None is Python's"},
      {"\x1b[32malloc 8", "1:1: these are a terminal's colour codes"},
      {"live => [o1", "1:12: a closing ] is missing"},
      {"live => [o1 o2]", "1:10: put a comma"},
      {"live =>", "1:8: a value is missing"},
      {"live => " + std::string(100, '['), "1:73: lists and objects nest"},
      {"alloc 8\n# caf\xE9", "2:6: this is not UTF-8"},
      {std::string("\xFF\xFEl\0i\0", 6), "1:1: the file is saved as UTF-16"},
      {"[[\"alloc\", 8],\n [\"limit\", None]]", "2:12: None is Python's"},
      {"[['alloc', 8]]", "1:3: single quotes"},
      {"[[\"alloc\", 8]\n [\"live\"]]", "2:2: a comma is missing"},
  };
  for (const auto& [lab, start] : cases) BOOST_TEST(refusal(lab).substr(0, start.size()) == start);
}

BOOST_AUTO_TEST_CASE(a_host_can_ask_for_less) {
  const std::string_view lab = "alloc 8 as A\nalloc 8 as B\ngen A\ngen B => old";
  Session session;
  BOOST_TEST(std::string(session.exec_lab(lab, results_only)) ==
             R"(["o1","o2","nursery","nursery"])");
  BOOST_TEST(
      run_lab(session, lab, R"({"answer": "text"})").at(3) ==
      boost::json::parse(R"({"line": 4, "source": "gen B", "shown": "nursery", "predicted": "old",
                                    "expected": "old", "correct": false})"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
