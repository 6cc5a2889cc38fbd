// The quotas with which a host bounds a lab that it does not trust.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <string>

#include "conformance/handle.hpp"

namespace {
namespace json = boost::json;
}  // namespace
using hl::test::Handle;
using hl::test::is_refusal;

BOOST_FIXTURE_TEST_SUITE(quotas, Handle)

BOOST_AUTO_TEST_CASE(a_bad_quota_is_refused_whole) {
  for (const char* quota : {"", "[]", "3", R"({"objects": 1)", R"({"objects": -1})",
                            R"({"objects": 1.5})", R"({"objects": "1"})", R"({"objects": true})",
                            R"({"objects": 1, "time": 1})", R"({"objects": 1, "work": []})"}) {
    BOOST_TEST_INFO(quota);
    BOOST_TEST(is_refusal(set_quota(quota)));
  }
  BOOST_TEST(result_of(R"(["chain", 5, 8])") == "o1");
}

BOOST_AUTO_TEST_CASE(objects_caps_what_is_in_the_heap_at_once) {
  BOOST_TEST(set_quota(R"({"objects": 2})") == true);
  BOOST_TEST(exec(R"([["alloc", 8], ["alloc", 8], ["alloc", 8], ["collect"], ["alloc", 8]])") ==
             json::parse(R"(["o1", "o2", "error: too large", ["o1", "o2"], "o3"])"));
}

BOOST_AUTO_TEST_CASE(objects_is_checked_after_the_collections_an_allocation_triggers) {
  set_quota(R"({"objects": 4})");
  BOOST_TEST(exec(R"([["alloc", 8], ["set_global", "h", "o1"], ["limit", 32],
                      ["churn", 100, 8, 1, "h", "f"]])")
                 .at(3) == "o101");
}

BOOST_AUTO_TEST_CASE(a_loop_stopped_by_objects_keeps_what_it_allocated) {
  set_quota(R"({"objects": 4})");
  BOOST_TEST(exec(R"([["alloc", 8], ["set_global", "h", "o1"], ["churn", 100, 8, 2, "h", "f"],
                      ["get_field", "o1", "f"], ["minor"], ["chain", 3, 8], ["live"]])") ==
             json::parse(R"(["o1", true, "error: too large", "o3", ["o2", "o4"],
                             "error: too large", ["o1", "o3", "o5", "o6"]])"));
}

BOOST_AUTO_TEST_CASE(a_key_left_out_is_kept_and_null_lifts_it) {
  set_quota(R"({"objects": 1})");
  BOOST_TEST(set_quota(R"({"work": 1000})") == true);
  BOOST_TEST(set_quota("{}") == true);
  BOOST_TEST(exec(R"([["alloc", 8], ["alloc", 8]])").at(1) == "error: too large");
  BOOST_TEST(set_quota(R"({"objects": null})") == true);
  BOOST_TEST(result_of(R"(["alloc", 8])") == "o2");
}

BOOST_AUTO_TEST_CASE(no_operation_raises_a_quota) {
  set_quota(R"({"objects": 1})");
  BOOST_TEST(exec(R"([["configure", {"objects": 9}], ["limit", null], ["chain", 2, 8]])") ==
             json::parse(R"(["error: invalid setting", true, "error: too large"])"));
}

BOOST_AUTO_TEST_CASE(work_adds_up_across_requests_until_it_is_set_again) {
  set_quota(R"({"work": 100})");
  BOOST_TEST(result_of(R"(["chain", 60, 8])") == "o1");
  BOOST_TEST(result_of(R"(["chain", 40, 8])") == "o61");
  BOOST_TEST(result_of(R"(["alloc", 8])") == "error: too large");
  set_quota(R"({"objects": 1000})");
  BOOST_TEST(result_of(R"(["alloc", 8])") == "error: too large");
  set_quota(R"({"work": 100})");
  BOOST_TEST(result_of(R"(["chain", 100, 8])") == "o101");
}

BOOST_AUTO_TEST_CASE(work_stops_a_loop_at_the_same_place_with_or_without_reports) {
  const std::string request = R"([["alloc", 8], ["set_global", "h", "o1"], ["limit", 264],
                                  ["churn", 10000000000, 8, 3, "h", "f"]])";
  Handle watched;
  heaplab_set_progress(
      watched.get(), [](void*, std::uint64_t, std::uint64_t) { return 0; }, nullptr);
  for (Handle* heap : {static_cast<Handle*>(this), &watched}) {
    heap->set_quota(R"({"work": 1000000})");
    BOOST_TEST(heap->exec(request).at(3) == "error: too large");
    heap->set_quota(R"({"work": null})");
  }
  BOOST_TEST(stat("freed") > 500'000);
  BOOST_TEST(stat("freed") < 1'000'000);
  BOOST_TEST(result_of(R"(["live"])") == watched.result_of(R"(["live"])"));
}

BOOST_AUTO_TEST_CASE(a_collection_that_would_pass_work_does_not_happen) {
  exec(R"([["chain", 1000, 8], ["set_global", "h", "o1"], ["alloc", 8]])");
  for (const char* collection : {R"(["collect"])", R"(["minor"])"}) {
    set_quota(R"({"work": 500})");
    BOOST_TEST(result_of(collection) == "error: too large");
  }
  set_quota(R"({"work": null})");
  BOOST_TEST(stat("collections") == 0);
  BOOST_TEST(exec(R"([["set_global", "h", "o2"], ["collect"]])").at(1) ==
             json::parse(R"(["o1", "o1001"])"));
}

BOOST_AUTO_TEST_CASE(response_bytes_applies_to_each_response) {
  exec(R"([["chain", 100, 8]])");  // `live` then takes about 600 bytes
  set_quota(R"({"response_bytes": 1000})");
  for (int request = 0; request < 3; ++request) {
    const json::value results = exec(R"([["live"], ["live"]])");
    BOOST_TEST(results.at(0).as_array().size() == 100U);
    BOOST_TEST(results.at(1) == "error: too large");
  }
}

BOOST_AUTO_TEST_CASE(a_collection_whose_answer_would_not_fit_does_not_happen) {
  exec(R"([["chain", 1000, 8], ["alloc", 8, "log"]])");
  set_quota(R"({"response_bytes": 1000})");
  BOOST_TEST(result_of(R"(["collect"])") == "error: too large");
  BOOST_TEST(result_of(R"(["minor"])") == "error: too large");
  BOOST_TEST(stat("objects") == 1001);
  BOOST_TEST(stat("collections") == 0);
  BOOST_TEST(result_of(R"(["finalizer_log"])") == json::array());
  set_quota(R"({"response_bytes": null})");
  BOOST_TEST(result_of(R"(["collect"])").as_array().size() == 1000U);
}

BOOST_AUTO_TEST_SUITE_END()
