// A prediction gets the same verdict when its lab is run, marked by itself, or marked as a copy.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>

#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

json::value marked_question(const std::string& copy, const std::optional<std::string>& sheet) {
  json::object options{{"submissions", {json::object{{"lab", copy}}}}};
  if (sheet) options["handout"] = *sheet;
  return CheckedHeap().exec({"check", options}).at("submissions").at(0).at("questions").at(0);
}

/// `lab` ends with an operation. Its blank asks for just what the prediction gives.
void expect_verdict(bool right, const std::string& lab, const std::string& prediction) {
  const std::string copy = lab + " => " + prediction;
  BOOST_TEST_CONTEXT(copy) {
    const json::object step = last_step(copy);
    BOOST_TEST(step.at("correct") == right);

    json::value blank = "?";
    if (const json::object* keys = step.at("expected").if_object()) {
      blank.emplace_object();
      for (const auto& member : *keys) blank.get_object()[member.key()] = "?";
    }
    std::string sheet = json::serialize(blank);
    std::erase(sheet, '"');
    const char* verdict = right ? "right" : "wrong";
    BOOST_TEST(marked_question(copy, std::nullopt).at("verdict") == verdict);
    BOOST_TEST(marked_question(copy, lab + " => " + sheet).at("verdict") == verdict);
  }
}

const std::string pair_and_garbage =
    "alloc 8 as A\nalloc 8 as B\nalloc 8 as Dead\nset_global g A\nset_field A x B\n";

BOOST_AUTO_TEST_SUITE(verdicts)

BOOST_AUTO_TEST_CASE(a_name_counts_only_where_an_id_could_be) {
  expect_verdict(true, "alloc 8 as 1\npush_frame", "1");
  expect_verdict(true, "alloc 8 as 1\nlive", "[1]");
  expect_verdict(true, "alloc 8 as 8\nstats", "{bytes: 8}");
  expect_verdict(true, "alloc 8 as true\nlimit 8", "true");
  expect_verdict(true, "alloc 8 as Nursery\ngen Nursery", "Nursery");
  expect_verdict(true, "alloc 8 as none\ninspect none", "{label: none, id: none}");
  expect_verdict(true, "alloc 8 as o1..o2\nalloc 8\nset_global g o2\ncollect", "[o1..o2]");
  expect_verdict(true, "alloc 8 as 1\npush_frame\nset_local 1 1\ncut 1", "[{frame: 1, local: 1}]");
  expect_verdict(false, "alloc 8 as none\nget_global g", "none");
  expect_verdict(false, "alloc 8 as A\nlabel A o1\ninspect A", "{label: A}");
  expect_verdict(false, "alloc 8 as A\nset_field A o1 A\ninspect A", "{fields: {A: A}}");
}

BOOST_AUTO_TEST_CASE(a_key_that_the_result_cannot_have_is_wrong) {
  expect_verdict(false, "stats", "{nonsense: none}");
  expect_verdict(false, "stats", "{bytes: 0, nonsense: null}");
  expect_verdict(false, pair_and_garbage + "why A", "{root: {global: g, nonsense: null}}");
  expect_verdict(false, pair_and_garbage + "simulate compacting",
                 "{addresses: {A: 0, B: 8, Z: none}}");
  expect_verdict(true, pair_and_garbage + "simulate compacting",
                 "{addresses: {A: 0, B: 8, Dead: none}}");
  expect_verdict(true, pair_and_garbage + "inspect A", "{fields: {x: B, unset: null}}");
  expect_verdict(true, pair_and_garbage + "push_frame\nroots", "{frames: [{unset: null}]}");
}

BOOST_AUTO_TEST_CASE(only_the_top_level_may_leave_keys_out) {
  expect_verdict(true, pair_and_garbage + "simulate compacting", "{addresses: {o2: 8, A: 0}}");
  expect_verdict(false, pair_and_garbage + "simulate compacting", "{addresses: {}}");
  expect_verdict(false, pair_and_garbage + "simulate compacting", "{addresses: {A: 0, o1: 0}}");
  expect_verdict(false, pair_and_garbage + "simulate counting", "{counts: {A: 1}}");
  expect_verdict(false, pair_and_garbage + "inspect A", "{fields: {}}");
  expect_verdict(false, pair_and_garbage + "why B", "{path: [{object: A}, {object: B}]}");
  expect_verdict(true, pair_and_garbage + "why B", "{path: [{object: A, field: x}, {object: B}]}");

  const json::value question =
      marked_question(pair_and_garbage + "simulate counting => {counts: {A: 1}}", std::nullopt);
  BOOST_TEST(question.at("why").at(1) == "The answer leaves out o2 (B).");
}

BOOST_AUTO_TEST_CASE(two_guesses_for_one_key_must_both_be_right) {
  expect_verdict(false, "stats", "{bytes: 8, bytes: 0}");
}

BOOST_AUTO_TEST_CASE(an_inner_blank_is_not_judged_and_earns_no_mark) {
  const std::string lab = pair_and_garbage + "simulate counting => ";
  BOOST_TEST(last_step(lab + "{counts: {A: 1, B: ?}}").at("correct") == true);
  BOOST_TEST(marked_question(lab + "{counts: {A: 1, B: ?}}", lab + "{counts: ?}").at("verdict") ==
             "unanswered");
}

BOOST_AUTO_TEST_CASE(a_blank_in_a_list_stands_for_one_item) {
  const std::string lab = "alloc 8 log as A\nalloc 8 log as B\ncollect\n";
  for (const char* right : {"live => [B, ?]", "finalizer_log => [?, B]"}) {
    BOOST_TEST(last_step(lab + right).at("correct") == true);
    BOOST_TEST(marked_question(lab + right, {}).at("verdict") == "unanswered");
  }
  for (const char* wrong : {"live => [o3, ?]", "live => [A, B, ?]", "finalizer_log => [B, ?]"}) {
    BOOST_TEST(last_step(lab + wrong).at("correct") == false);
  }
}

BOOST_AUTO_TEST_CASE(a_reason_names_the_cause) {
  const std::string old_holder =
      "alloc 8 as A\nset_global g A\ncollect\nset_global g null\nalloc 8 as B\nset_field A x B\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {old_holder + "why B => {reason: garbage}", "the dead old object o1 (A)"},
      {old_holder + "why A => {reason: garbage}", "it is old"},
      {"alloc 8 log as A\nwhy A => {reason: garbage}", "its finalizer"},
      {"stats => {Bytes: 0}", "no key \"Bytes\""}};
  for (const auto& [lab, cause] : cases) {
    BOOST_TEST(contains(marked_question(lab, {}).at("why").at(1).as_string(), cause), lab);
  }
}

BOOST_AUTO_TEST_CASE(a_reason_uses_the_names_of_its_own_line) {
  const json::value question = marked_question("alloc 8 as A\ncollect => []\nalloc 8 as A", {});
  BOOST_TEST(question.at("why").at(1) == "You kept o1 (A), but no root leads to it.");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
