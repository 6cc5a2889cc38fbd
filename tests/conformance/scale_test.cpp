// Heaps too deep for a recursive marker, and very wide ones. A quota of work bounds what each
// collection may cost.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <string>

#include "conformance/handle.hpp"

namespace {

namespace json = boost::json;
using hl::test::Handle;

std::string id_text(std::size_t number) { return "o" + std::to_string(number); }

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scale, Handle)

BOOST_AUTO_TEST_CASE(a_chain_a_million_deep_is_marked_and_freed) {
  set_quota(R"({"work": 3200000})");  // allocated once, marked twice and listed
  BOOST_TEST(exec(R"([["chain", 1000000, 8], ["set_global", "h", "o1"], ["minor"], ["collect"],
                      ["set_global", "h", null]])") ==
             json::parse(R"(["o1", true, [], [], true])"));
  const json::array freed = result_of(R"(["collect"])").as_array();
  BOOST_TEST_REQUIRE(freed.size() == 1'000'000U);
  std::size_t in_order = 0;
  while (in_order < freed.size() && freed[in_order].as_string() == id_text(in_order + 1)) {
    ++in_order;
  }
  BOOST_TEST(in_order == freed.size());
  BOOST_TEST(stat("bytes") == 0);
}

BOOST_AUTO_TEST_CASE(a_candidate_keeps_a_chain_a_million_deep) {
  set_quota(R"({"work": 2000010})");  // allocated once and marked once
  BOOST_TEST(exec(R"([["alloc", 8, "log"], ["chain", 1000000, 8], ["set_field", "o1", "f", "o2"],
                      ["collect"], ["finalizer_log"]])") ==
             json::parse(R"(["o1", "o2", true, [], ["o1"]])"));
}

BOOST_AUTO_TEST_CASE(an_old_object_holds_200k_young_ones) {
  constexpr std::size_t kFields = 200'000;
  exec(R"([["alloc", 8], ["set_global", "h", "o1"], ["collect"]])");
  json::array fill;
  json::array clear_even;
  json::array even_ids;
  for (std::size_t number = 2; number < kFields + 2; ++number) {
    const std::string field = "f" + std::to_string(number);
    fill.emplace_back(json::array{"alloc", 8});
    fill.emplace_back(json::array{"set_field", "o1", field, id_text(number)});
    if (number % 2 != 0) continue;
    clear_even.emplace_back(json::array{"set_field", "o1", field, nullptr});
    even_ids.emplace_back(id_text(number));
  }

  exec(json::serialize(fill));
  set_quota(R"({"work": 500000})");  // 300,000 objects marked, with their places and the answers
  BOOST_TEST(result_of(R"(["minor"])") == json::array());
  BOOST_TEST(result_of(R"(["gen_stats"])").at("remembered") == 1);
  BOOST_TEST(result_of(R"(["inspect", "o1"])").at("fields").as_object().size() == kFields);

  exec(json::serialize(clear_even));
  BOOST_TEST((result_of(R"(["minor"])") == even_ids));
  BOOST_TEST(result_of(R"(["gen_stats"])").at("remembered") == 0);

  // With nothing young, a minor reads none of the old object's fields.
  set_quota(R"({"work": 1})");
  BOOST_TEST(result_of(R"(["minor"])") == json::array());
  set_quota(R"({"work": 310000})");
  BOOST_TEST(exec(R"([["get_field", "o1", "f123456"], ["get_field", "o1", "f123457"],
                      ["collect"]])") == json::parse(R"([null, "o123457", []])"));
}

BOOST_AUTO_TEST_SUITE_END()
