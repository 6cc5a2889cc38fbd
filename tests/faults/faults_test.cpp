// Each request is struck at every point in turn: by a host with no memory, and by a cancellation.

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "faults/failing_host.hpp"
#include "gc/verifier.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

/// Old and young objects, garbage, spilled fields, frames, finalizers and a leak.
constexpr std::string_view busy_heap = R"(
chain 12 8 as List
set_global list List
alloc 8 as Dead
set_global dead Dead
collect
set_global dead null
alloc 2000 as Big
set_field List a Big
set_field List b Big
alloc 8 as Held
set_field Dead held Held
minor
alloc 8 revive:a_long_name_to_revive_into as Phoenix
alloc 8 log as File
set_field Phoenix file File
label File "a long label"
push_frame
alloc 8 as Local
set_local x Local
set_field Big late Local
alloc 8
set_value List count 12
set_weak List cached o19
set_weak Big file File
set_ephemeron List Local o19
set_ephemeron List File Held
limit 2200
)";

constexpr std::string_view everything_visible =
    R"([["roots"], ["live"], ["stats"], ["gen_stats"], ["finalizer_log"], ["inspect", "o1"], ["inspect", "o14"]])";

struct Request {
  std::string_view text;
  bool all_or_nothing = true;  // an allocation keeps the collections that it triggered
};

constexpr auto requests = std::to_array<Request>({
    {R"([["alloc", 8, "revive:another_long_name"]])"},
    {R"([["alloc", 64, "log"]])", false},
    {R"([["chain", 10, 8]])", false},
    {R"([["churn", 60, 8, 2, "list", "a_new_long_field"]])", false},
    {R"([["set_field", "o1", "a \u0066ield with escapes", "o18"]])"},
    {R"([["copy_field", "o1", "a", "o2", "copy"]])"},
    {R"([["swap_fields", "o1", "unset", "o14", "late"]])"},
    {R"([["set_global", "a_new_long_global", "o18"]])"},
    {R"([["set_local", "a_new_long_local", "o18"]])"},
    {R"([["set_value", "o14", "a_new_value", "a long string to keep"]])"},
    {R"([["get_value", "o1", "count"], ["get_ephemeron", "o1", "o18"]])"},
    {R"([["set_weak", "o1", "a_new_weak_field", "o18"]])"},
    {R"([["set_ephemeron", "o1", "o14", "o18"]])"},
    {R"([["swap_fields", "o1", "cached", "o1", "count"]])"},
    {R"([["push_frame"]])"},
    {R"([["pop_frame"]])"},
    {R"([["label", "o14", "another long label"]])"},
    {R"([["configure", {"promote_age": 1}]])"},
    {R"([["minor"]])"},
    {R"([["collect"]])"},
    {everything_visible},
    {R"([["help"]])"},
    {R"([["why", "o15"], ["retained", "o1"], ["cut", "o14"], ["leaks", 2]])"},
    {R"([["explain"]])"},
    {R"([["explain", {"object": "o18"}]])"},
    {R"([["simulate", "compacting", {"table": true}]])"},
    {R"([["simulate", "copying"], ["simulate", "counting"]])"},
    {R"([["simulate", "incremental", {"script": [["scan"], ["set_field", "o1", "z", "o14"]]}]])"},
    {R"([["compare"]])"},
    {R"([["draw", {"highlight": "o12"}]])"},
    {R"([["record", true]])"},
    {R"([["plot"]])"},
    {R"([["narrate"]])"},
    {R"([["quiz", {"topic": "limit"}]])"},
    {R"([["check", {"submissions": [{"lab": "alloc 8 log as A\ncollect => [A]"}]}]])"},
    {R"([["alloc", 8)"},
    {"alloc 8 as A_long_name => o20\nset_field Big f A_long_name\nminor => [A_long_name]\nstats => "
     "{freed: ?}",
     false},
    {"set_field Big\nconfigure {promote_age: 99}\ngen o99"},
    {"colect"},
});

struct Trial {
  Trial(const Request& asked, bool watched)
      : request(asked), options(watched ? R"({"steps": 5})" : results_only) {
    if (watched) session.exec_json(R"([["record", true], ["trace", true]])");
    session.exec_lab(busy_heap, options);
  }

  const char* send() {
    return request.text.starts_with('[') ? session.exec_json(request.text)
                                         : session.exec_lab(request.text, options);
  }
  std::string state() { return session.exec_json(everything_visible); }

  const Request& request;
  std::string_view options;
  Session session;
};

json::value results_of(const char* answer) {
  json::value results = json::parse(answer);
  if (!results.is_array()) return results;
  for (json::value& result : results.get_array()) {
    if (result.is_object() && result.get_object().contains("operation"))
      result = json::value(result.at("result"));
  }
  return results;
}

/// After a strike, the answer is right up to `error`, the heap is sound, and the handle works.
class Judge {
 public:
  Judge(const Request& request, bool watched, std::string_view error) : error_(error) {
    Trial untouched(request, watched);
    before_ = untouched.state();
    right_ = results_of(untouched.send());
    after_ = untouched.state();
  }

  void examine(Trial& trial, const char* answer) const {
    const json::value results = results_of(answer);
    BOOST_TEST_REQUIRE(find_corruption(trial.session.heap()).value_or("") == "");
    if (results == right_) {
      BOOST_TEST_REQUIRE(trial.state() == after_);
      return;
    }
    const bool refused = results.is_object();
    if (refused) {
      BOOST_TEST_REQUIRE(results.at("error") == error_.c_str());
    } else {
      BOOST_TEST_REQUIRE(results.as_array().size() == right_.as_array().size());
      BOOST_TEST_REQUIRE(*std::ranges::mismatch(results.as_array(), right_.as_array()).in1 ==
                         json::string("error: " + error_));
    }
    if (refused || trial.request.all_or_nothing) {
      BOOST_TEST_REQUIRE(trial.state() == before_);
      BOOST_TEST_REQUIRE(results_of(trial.send()) == right_);
    }
    const std::string next =
        trial.session.exec_json(R"([["limit", null], ["alloc", 8], ["minor"], ["collect"]])");
    BOOST_TEST_REQUIRE(!contains(next, "error"));
    BOOST_TEST_REQUIRE(find_corruption(trial.session.heap()).value_or("") == "");
  }

 private:
  std::string error_;
  std::string before_;
  std::string after_;
  json::value right_;
};

void fail_each_allocation(const Request& request, bool watched, bool and_all_after) {
  const Judge judge(request, watched, "host out of memory");
  for (std::uint64_t nth = 1; nth == 1 || FailingHost::has_failed(); ++nth) {
    Trial trial(request, watched);
    const char* answer = (FailingHost(nth, and_all_after), trial.send());
    BOOST_TEST_CONTEXT(request.text << ", allocation " << nth << ", all after " << and_all_after
                                    << ": " << answer) {
      judge.examine(trial, answer);
    }
  }
}

BOOST_AUTO_TEST_CASE(any_allocation_may_fail) {
  for (const Request& request : requests) {
    fail_each_allocation(request, true, false);
    fail_each_allocation(request, false, true);
  }
}

BOOST_AUTO_TEST_CASE(no_exception_ends_the_host) {
  // Every seventh allocation is struck: the test above has been to each of these places already.
  int reported = 0;
  for (const Request& request : requests) {
    for (std::uint64_t nth = 1; nth == 1 || FailingHost::has_failed(); nth += 7) {
      Trial trial(request, true);
      const char* answer = (Bug(nth), trial.send());
      reported += contains(answer, "internal error") ? 1 : 0;
      BOOST_TEST_REQUIRE(json::parse(answer).is_structured());
      BOOST_TEST_REQUIRE(find_corruption(trial.session.heap()).value_or("") == "");
    }
  }
  BOOST_TEST(reported > 100);
}

BOOST_AUTO_TEST_CASE(a_callback_that_throws_cancels) {
  Session session;
  session.set_progress([](void*, auto, auto) -> int { throw 7; }, nullptr);
  BOOST_TEST(session.exec_json(R"([["chain", 1000000, 8], ["stats"]])") ==
             R"(["error: interrupted","error: interrupted"])");
}

BOOST_AUTO_TEST_CASE(any_point_of_work_may_be_cancelled) {
  for (const Request& request : requests) {
    for (const bool watched : {false, true}) {
      const Judge judge(request, watched, "interrupted");
      for (int nth = 1, left = 0; left <= 0; ++nth) {
        Trial trial(request, watched);
        left = nth;
        trial.session.meter().work_between_reports = 0;
        trial.session.set_progress(
            [](void* count, auto, auto) -> int { return --*static_cast<int*>(count) <= 0; }, &left);
        const std::string answer = trial.send();
        trial.session.set_progress(nullptr, nullptr);
        BOOST_TEST_CONTEXT(request.text << ", report " << nth << ": " << answer) {
          judge.examine(trial, answer.c_str());
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_failed_import_leaves_the_handle_fresh) {
  std::ostringstream file;
  file << std::ifstream(HEAPLAB_TINY_SNAPSHOT).rdbuf();
  const std::string snapshot = file.str();
  Session untouched;
  const std::string right = untouched.import("v8", snapshot);
  const std::string state = untouched.exec_json(everything_visible);
  for (std::uint64_t nth = 1; nth == 1 || FailingHost::has_failed(); ++nth) {
    Session session;
    const char* answer = (FailingHost(nth, true), session.import("v8", snapshot));
    if (answer != right) {
      BOOST_TEST_REQUIRE(json::parse(answer).at("error") == "host out of memory");
      BOOST_TEST_REQUIRE(session.import("v8", snapshot) == right);
    }
    BOOST_TEST_REQUIRE(session.exec_json(everything_visible) == state);
  }
}

}  // namespace
}  // namespace hl::test
