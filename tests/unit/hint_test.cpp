// Every failed line says why, and a line that cannot be read points to the right operation.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>

#include "protocol/operations.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string advice_on(const std::string& lines) {
  Session session;
  const boost::json::value answer = run_lab(session, "alloc 8 as A\nalloc 8 as B\n" + lines);
  return (answer.is_array() ? answer.get_array().back().at("hint") : answer.at("message"))
      .as_string()
      .c_str();
}

void check_advice(const Cases& cases) {
  for (const auto& [lines, part] : cases) {
    const std::string advice = advice_on(lines);
    BOOST_TEST(contains(advice, part), lines << " gave: " << advice);
  }
}

BOOST_AUTO_TEST_SUITE(hints)

BOOST_AUTO_TEST_CASE(a_wrong_argument_is_named) {
  check_advice({
      {"set_field A B", "set_field takes 3 arguments, not 2. Write: set_field object field value"},
      {"alloc 16 C", "alloc 16 as C"},
      {"alloc C", "alloc SIZE as C"},
      {"alloc 16 bytes", "takes no unit"},
      {"alloc 16 finalize", "A finalizer is log or revive:NAME, not"},
      {"alloc 8 revive: x", "no space after revive:"},
      {"chain 0 8", "The argument n must be a whole number from 1, not 0."},
      {"chain 200000000 8", "at most 100,000,000"},
      {"collect minor", "the operation minor"},
      {"collect -> []", "A prediction follows =>"},
      {"trace on", "trace true or trace false"},
      {"set_value A x hello world", "double quotes"},
      {"set_value A x [1, 2]", "a string, true or false, not [1,2]"},
      {"set_value A x 1e99999999999", "a number that fits a double"},
      {"set_field A x \"Ada\"", "use set_value"},
      {"gen o9", "the newest is o2"},
      {"get_field A x as C\ngen C", "stands for no object"},
      {"churn 5 8 1 g f", "Use set_global first"},
      {"set_local x A", "push_frame"},
      {"limit 20\nalloc 32", "can never fit under the limit of 20"},
      {"set_global g A\nlimit 20\nalloc 16", "8 of the limit's 20 bytes are in use"},
  });
}

BOOST_AUTO_TEST_CASE(a_wrong_setting_is_named_with_what_it_takes) {
  check_advice({
      {"configure {promote_age: 99}", "promote_age takes a whole number from 1 to 15, not 99"},
      {"configure {promote_ag: 3}", "did you mean \"promote_age\"?"},
      {"configure promote_age 3", "{promote_age: ...}"},
      {"simulate cheney", "did you mean \"copying\"?"},
      {"simulate counting {order: depth}", "only for mark-sweep, compacting and copying"},
      {"simulate copying {order: bfs}", "depth or breadth"},
      {"simulate copying {addresses: {A: 0}}", "must place every object"},
      {"simulate incremental {script: [[set_field, A, f, B]]}", "only reachable objects"},
      {"record true {steps: 5}", "an option of a whole run"},
      {"plot", "record true"},
  });
}

BOOST_AUTO_TEST_CASE(a_freed_object_is_traced_to_its_collection) {
  const std::string loop = "set_global g A\nset_global b B\nlimit 64\nchurn 9000 8 9000 g f\n";
  check_advice({
      {"set_global g A\nminor\nset_global g null\ncollect\ngen A",
       "o1 (A) was freed by collection 2, a major on line 6."},
      {"limit 16\nalloc 8\ndraw {highlight: B}",
       "collection 1, a minor on line 4, run because an allocation did not fit"},
      {loop + "gen o3", "collection 1, a minor on line 6"},
      {loop + "gen o8000", "one of the many collections on line 6"},
      {loop + "set_field A f null\ncollect\ngen o9002", "a major on line 8"},
  });

  // What a request frees is not put down to a lab's loop.
  Session session;
  session.exec_lab("alloc 8 as A\nalloc 8 as B\n" + loop);
  session.exec_json(R"([["set_field", "o1", "f", null], ["collect"]])");
  BOOST_TEST(run_lab(session, "gen o9002").at(0).at("hint") ==
             "o9002 was freed by an earlier collection.");
}

BOOST_AUTO_TEST_CASE(other_languages_are_pointed_to_the_right_operation) {
  check_advice({
      {"A.next = B", "write: set_field A next B"},
      {"A->next = NULL;", "write: set_field A next null"},
      {"A.count = 3", "write: set_value A count 3"},
      {"A.next = B.next", "write: copy_field B next A next"},
      {"Node C = new Node();", "write: alloc SIZE as C"},
      {"A = null", "for what holds it"},
      {"A.put(B, B)", "a lab has no methods"},
      {"gc", "did you mean \"collect\"?"},
      {"System.gc();", "did you mean \"collect\"?"},
      {"free A", "only a collection frees objects"},
      {"alloc 8 as C log", "arguments go before \"as\""},
      {"set_field A name Ada", "use set_value"},
      {"set_global A root", "the order is: set_global name value"},
      {"first.lab", "give its text"},
  });
}

BOOST_AUTO_TEST_CASE(a_line_has_a_hint_exactly_when_it_fails) {
  const std::array words{"null",   "0",      "8",     "-1", "true", "\"\"",     "\"o1\"",
                         "\"o2\"", "\"o9\"", "\"x\"", "[]", "{}",   "{\"z\":1}"};
  for (const Operation& operation : all_operations()) {
    std::string lab = R"([["alloc", 8], ["collect"], ["alloc", 8])";
    for (std::size_t count = 0; count <= max_parameters; ++count) {
      for (const char* word :
           operation.name != "grade" ? std::span(words) : std::span(words).first(0)) {
        lab.append(",[\"").append(operation.name).append("\"");
        for (std::size_t at = 0; at < count; ++at) lab.append(",").append(word);
        lab += "]";
      }
    }
    Session session;
    const boost::json::value entries = run_lab(session, lab + ", 7, [], [\"gc\"]]");
    for (const boost::json::value& entry : entries.as_array()) {
      const bool has_failed = boost::json::serialize(entry.at("result")).starts_with("\"error: ");
      BOOST_TEST_REQUIRE(entry.as_object().contains("hint") == has_failed, entry);
      BOOST_TEST_REQUIRE((!has_failed || entry.at("hint").as_string().size() > 20), entry);
    }
  }
}

BOOST_AUTO_TEST_CASE(marking_explains_weak_references_and_ephemerons) {
  const std::string start =
      "alloc 8 as M\nset_global m M\nalloc 8 as K\nset_global k K\ncollect\nalloc 8 as "
      "V\nset_ephemeron M K V\n";
  const Cases cases{
      {"set_global k null\nminor => [V]", "entry in o1 (M) leads to it, and a minor counts old"},
      {"set_global k null\ncollect => [V]", "(the table o1 (M) does not keep its keys)"},
      {"set_global k null\ncollect => [K]", "both that table and its key, o2 (K), to be alive"},
      {"collect => [V]", "global k -> o2 (K)'s entry in o1 (M) -> o3 (V)"},
      {"alloc 8 as W\nset_weak M w W\ncollect => []", "(o1 (M) refers to it only weakly)"},
      {"set_value M n 3\nget_value M n => 4", "Store the value 3 in field n of o1 (M)."},
  };
  for (const auto& [lines, part] : cases) {
    const boost::json::object options{
        {"submissions", {boost::json::object{{"lab", start + lines}}}}};
    const boost::json::value marks = last_result("check " + boost::json::serialize(options));
    BOOST_TEST(contains(marks.at("text").as_string(), part), marks.at("text"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
