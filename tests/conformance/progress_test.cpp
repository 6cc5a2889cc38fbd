// The progress callback: reports, cancellation and calls made from inside it.
#include <algorithm>
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "conformance/handle.hpp"

namespace {

namespace json = boost::json;
using hl::test::Handle;
using hl::test::is_refusal;

// A heap whose callback records each report and asks `should_cancel` what to answer.
struct WatchedHeap : Handle {
  struct Report {
    std::uint64_t done;
    std::uint64_t total;
  };

  std::vector<Report> reports;
  std::function<bool()> should_cancel = [] { return false; };

  WatchedHeap() { heaplab_set_progress(get(), &on_report, this); }

  void cancel_at_report(std::size_t number) {
    reports.clear();
    should_cancel = [this, number] { return reports.size() >= number; };
  }

  void stop_watching() { heaplab_set_progress(get(), nullptr, nullptr); }

  static int on_report(void* user, std::uint64_t done, std::uint64_t total) {
    auto& self = *static_cast<WatchedHeap*>(user);
    self.reports.push_back({.done = done, .total = total});
    return self.should_cancel() ? 1 : 0;
  }
};

BOOST_FIXTURE_TEST_SUITE(progress, WatchedHeap)

BOOST_AUTO_TEST_CASE(long_work_is_reported) {
  for (const std::string request :
       {R"([["chain", 1000000, 8], ["set_global", "h", "o1"]])", R"([["minor"]])",
        R"([["collect"]])", R"([["limit", 8000256], ["churn", 2000000, 8, 3, "h", "f"]])"}) {
    BOOST_TEST_CONTEXT(request) {
      reports.clear();
      exec(request);
      BOOST_TEST_REQUIRE(reports.size() >= 2U);
      BOOST_TEST(reports.size() <= 100U);
      BOOST_TEST(std::ranges::is_sorted(reports, {}, &Report::done));
      for (const Report& report : reports) BOOST_TEST(report.done <= report.total);
    }
  }
}

BOOST_AUTO_TEST_CASE(done_rises_with_each_report_on_loops) {
  exec(R"([["chain", 1000000, 8], ["set_global", "h", "o1"], ["churn", 1000000, 8, 3, "h", "f"]])");
  BOOST_TEST_REQUIRE(reports.size() >= 4U);
  for (std::size_t i = 1; i < reports.size(); ++i)
    BOOST_TEST(reports[i - 1].done < reports[i].done);
  BOOST_TEST(reports.back().done > reports.back().total / 2);
}

BOOST_AUTO_TEST_CASE(a_null_callback_ends_the_reports) {
  stop_watching();
  BOOST_TEST(result_of(R"(["chain", 1000000, 8])") == "o1");
  BOOST_TEST(reports.empty());
}

BOOST_AUTO_TEST_CASE(cancelling_ends_the_request_and_keeps_what_was_allocated) {
  cancel_at_report(1);
  BOOST_TEST(exec(R"([["alloc", 8], ["chain", 50000000, 8], ["collect"], ["stats"]])") ==
             json::parse(R"(["o1", "error: interrupted", "error: interrupted",
                             "error: interrupted"])"));
  BOOST_TEST(reports.size() == 1U);

  stop_watching();
  const std::int64_t objects = stat("objects");
  BOOST_TEST(objects > 1);
  BOOST_TEST(objects < 1'000'000);
  BOOST_TEST(stat("collections") == 0);
  // The unfinished chain is whole, and is garbage.
  BOOST_TEST(result_of(R"(["get_field", "o)" + std::to_string(objects - 1) + R"(", "next"])") ==
             json::string("o" + std::to_string(objects)));
  BOOST_TEST(std::ssize(result_of(R"(["collect"])").as_array()) == objects);
}

BOOST_AUTO_TEST_CASE(a_cancelled_churn_leaves_the_heap_of_a_shorter_churn) {
  const std::string setup = R"([["alloc", 8], ["set_global", "h", "o1"], ["limit", 264]])";
  exec(setup);
  cancel_at_report(2);
  BOOST_TEST(result_of(R"(["churn", 10000000000, 8, 3, "h", "f"])") == "error: interrupted");
  stop_watching();
  const std::int64_t churned = stat("objects") + stat("freed") - 1;

  Handle uninterrupted;
  uninterrupted.exec(setup);
  uninterrupted.result_of(json::serialize(json::array{"churn", churned, 8, 3, "h", "f"}));
  // One more allocation on each side completes any collection that was about to happen.
  const std::string questions = R"([["alloc", 8], ["gen_stats"], ["live"], ["inspect", "o1"]])";
  BOOST_TEST(exec(questions) == uninterrupted.exec(questions));
}

BOOST_AUTO_TEST_CASE(a_collection_cancelled_while_marking_does_not_happen) {
  // The first list hangs from a root and the second from a finalizer candidate.
  exec(R"([["chain", 600000, 8], ["set_global", "h", "o1"], ["chain", 600000, 8],
           ["alloc", 8, "log"], ["set_field", "o1200001", "f", "o600001"], ["alloc", 8]])");
  const std::string questions = R"([["gen_stats"], ["finalizer_log"], ["inspect", "o1"]])";
  const json::value before = exec(questions);
  for (const std::string collection : {R"(["minor"])", R"(["collect"])"}) {
    for (const std::size_t report : {1U, 4U}) {
      BOOST_TEST_CONTEXT(collection << " cancelled at report " << report) {
        cancel_at_report(report);
        BOOST_TEST(result_of(collection) == "error: interrupted");
        BOOST_TEST(exec(questions) == before);
      }
    }
  }

  // Marks left over from the abandoned collections would hide this garbage.
  stop_watching();
  exec(R"([["set_global", "h", "o3"], ["set_field", "o1200001", "f", "o600002"]])");
  BOOST_TEST(exec(R"([["minor"], ["finalizer_log"]])") ==
             json::parse(R"([["o1", "o2", "o600001", "o1200002"], ["o1200001"]])"));
}

BOOST_AUTO_TEST_CASE(the_callback_may_use_other_handles_but_not_its_own) {
  Handle other;
  std::vector<json::value> own_answers;
  should_cancel = [&] {
    own_answers.push_back(exec(R"([["alloc", 8]])"));
    own_answers.push_back(json::parse(heaplab_exec_lab(get(), "alloc 8", 7)));
    own_answers.push_back(set_quota(R"({"objects": 1})"));
    other.exec(R"([["alloc", 8]])");
    return false;
  };
  BOOST_TEST(exec(R"([["alloc", 8], ["chain", 1000000, 8], ["alloc", 8]])") ==
             json::parse(R"(["o1", "o2", "o1000002"])"));
  BOOST_TEST(!own_answers.empty());
  for (const json::value& answer : own_answers) BOOST_TEST(is_refusal(answer));
  BOOST_TEST(other.stat("objects") == std::ssize(reports));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
