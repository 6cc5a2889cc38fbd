#include <boost/test/unit_test.hpp>

#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

json::value report(const std::string& lab, const std::string& object = "") {
  Session session;
  run_lab(session, object.empty() ? "record true" : "record true {watch: " + object + "}");
  BOOST_REQUIRE(run_lab(session, lab).is_array());
  return run_lab(session, object.empty() ? "explain" : "explain {object: " + object + "}")
      .at(0)
      .at("result");
}

/// `count` objects of 100 bytes, each stored by every one of `stores`, in which % is its number.
std::string entries(int count, const std::vector<std::string>& stores) {
  std::string lab;
  for (int at = 0; at < count; ++at) {
    lab += "alloc 100 as E\nlabel E Entry\n";
    for (const std::string& store : stores) lab += store + std::to_string(at) + " E\n";
  }
  return lab;
}

BOOST_AUTO_TEST_SUITE(reports)

BOOST_AUTO_TEST_CASE(a_cache_is_named_with_its_line_and_its_cure) {
  const json::value facts =
      report("alloc 8 as App\nset_global app App\nalloc 8 as C\nset_field App cache C\n" +
             entries(20, {"set_field C k"}));
  BOOST_TEST(facts.at("text") ==
             "The heap has 22 objects, 2,016 bytes.\n\n"
             "Suspect 1: 20 Entry objects pile up in o2 (C).\n"
             "  Size         2,000 bytes, 99% of the heap\n"
             "  Held by      global app: o1 (App) -> .cache: o2 (C)\n"
             "  Clear        the field cache of o1 (App), stored on line 4\n"
             "  That frees   21 objects, 2,008 bytes (checked on a copy of the heap)\n");
}

BOOST_AUTO_TEST_CASE(shared_memory_is_promised_only_to_both_holders) {
  const std::string lab = "alloc 8 as A\nset_global a A\nalloc 8 as B\nset_global b B\n" +
                          entries(20, {"set_field A k", "set_field B k"});
  const json::value suspect = report(lab).at("suspects").at(0);
  BOOST_TEST(suspect.at("clear").at(0).at("line") == 2);
  BOOST_TEST(suspect.at("clear").at(1).at("line") == 4);
  BOOST_TEST(suspect.at("frees").at("bytes") == 2016);
  BOOST_TEST(report(lab, "A").at("frees").at("bytes") == 8);
}

BOOST_AUTO_TEST_CASE(many_globals_are_a_pile_too) {
  const json::value suspect = report(entries(30, {"set_global g"})).at("suspects").at(0);
  BOOST_TEST(suspect.at("references_to_clear") == 30);
  BOOST_TEST(suspect.at("frees").at("objects") == 30);
}

BOOST_AUTO_TEST_CASE(a_reviver_makes_a_cure_useless) {
  const json::value facts = report("alloc 8 revive:again as A\nset_global a A", "A");
  BOOST_TEST(facts.at("frees").at("objects") == 0);
  BOOST_TEST(contains(facts.at("text").as_string(), "revives"));
  BOOST_TEST(report("alloc 8 log as A\nset_global a A", "A").at("frees").at("collections") == 2);
}

BOOST_AUTO_TEST_CASE(what_only_the_collector_keeps_is_no_suspect) {
  const json::value facts = report(
      "chain 50 8 as Old\nset_global g Old\ncollect\nalloc 1 as Young\nset_field Old y Young\n"
      "set_global g null\nalloc 2 log\nalloc 3");
  BOOST_TEST(contains(facts.at("text").as_string(), "No leak found"));
  std::string groups;
  for (const json::value& group : facts.at("kept_by_collector").as_array()) {
    groups += json::serialize(group.at("reason")) + json::serialize(group.at("bytes"));
  }
  BOOST_TEST(groups == R"("old"400"held by old"1"finalizer"2"garbage"3)");
}

BOOST_AUTO_TEST_CASE(the_end_of_an_object) {
  const std::string lab =
      "chain 3 8 as A\nget_field A next as B\nset_global g A\nset_global g null\n"
      "push_frame\nset_local x A\npop_frame\n"  // garbage comes back on line 6, and goes on line 7
      "alloc 8 as Dead\nset_field Dead f B\nset_field A next null\nlimit 32\nalloc 8";
  const json::value facts = report(lab, "B");
  BOOST_TEST(facts.at("allocated_at") == 1);
  BOOST_TEST(facts.at("unreachable_at") == 7);
  BOOST_TEST(facts.at("freed_at") ==
             json::parse(R"({"line":12,"kind":"minor","cause":"pressure","collection":1})"));
  BOOST_TEST(report(lab, "Dead").at("unreachable_at") == nullptr);
  BOOST_TEST(report(lab, "o99") == "error: unknown object");
}

BOOST_AUTO_TEST_CASE(a_chain_a_million_deep) {
  const std::string lab = "chain 1000000 8\nset_global head o1\n";
  BOOST_TEST(contains(report(lab).at("text").as_string(),
                      "1,000,000 objects are linked together, from o1"));
  BOOST_TEST(
      contains(report(lab, "o1000000").at("text").as_string(), ".next, 999,999 times: o1000000"));
  BOOST_TEST(last_step(lab + "cut o1000000 roots => [{global: head}]").at("correct") == true);
}

BOOST_AUTO_TEST_CASE(one_analysis_serves_until_the_heap_changes) {
  Session session;
  run_lab(session, "chain 1000 8\nset_global head o1\nretained o1");
  session.set_quota(R"({"work": 0})");
  BOOST_TEST(run_lab(session, "stats\nretained o500").at(1).at("result").at("objects") == 501);
  BOOST_TEST(run_lab(session, "set_field o600 next null\nretained o500").at(1).at("result") ==
             "error: too large");
  session.set_quota(R"({"work": null})");
  BOOST_TEST(run_lab(session, "retained o500").at(0).at("result").at("objects") == 101);
}

BOOST_AUTO_TEST_CASE(bad_options) {
  for (const std::string line :
       {"cut o1 far", "explain {suspect: 1}", "explain {object: 1}", "record 1"}) {
    BOOST_TEST(last_result("alloc 8\n" + line) == "error: invalid setting");
  }
  BOOST_TEST(last_result("leaks 0") == "error: invalid count");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
