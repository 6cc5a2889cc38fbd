// Every operation is held to the host's quotas and can be cancelled, and spends as it goes: the
// tests run on a host too small for an answer that is built first and measured afterwards.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <map>

#include "faults/failing_host.hpp"
#include "protocol/operations.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

constexpr const char* recommended_quota =
    R"({"objects": 100000, "work": 10000000, "response_bytes": 1000000})";

/// A heap that is large in every way. Its long path, its cut and its events have long names.
std::string large_heap() {
  const std::string name(2000, 'n');
  std::string lab = "record true\ntrace true\nalloc 8 as Wide\nset_global wide Wide\n";
  for (int at = 0; at < 300; ++at) lab += "alloc 8 log\n";
  lab += "collect\nalloc 8 as Link\nset_global path Link\nalloc 8 as Shared\n";
  const auto add_references = [&](const std::string& own_name) {
    lab += "set_field Wide " + own_name + " Shared\nset_global " + own_name + " Shared\n";
    lab +=
        "alloc 8 as Next\nset_field Link " + name + " Next\nget_field Link " + name + " as Link\n";
  };
  for (int at = 0; at < 200; ++at) add_references(name + std::to_string(at));
  return lab + "chain 2000 8 as List\nset_field Link list List\nchain 2000 8\npush_frame\n";
}

enum class Cost : std::uint8_t {
  fixed,        // whatever the heap is like
  work,         // grows, though the answer may be short
  long_answer,  // both the work and the answer grow
};

struct Example {
  Cost cost;
  std::string_view arguments;
};

/// A new operation needs a row here, with the arguments that make it cost most on the large heap.
const std::map<std::string_view, Example> examples{
    {"alloc", {Cost::fixed, "8"}},
    {"chain", {Cost::work, "5000 8"}},
    {"churn", {Cost::work, "5000 8 1 wide f"}},
    {"set_field", {Cost::fixed, "Wide f List"}},
    {"get_field", {Cost::fixed, "Wide f"}},
    {"copy_field", {Cost::fixed, "Link list Wide f"}},
    {"swap_fields", {Cost::fixed, "Link list Wide f"}},
    {"set_value", {Cost::fixed, "Wide v 1"}},
    {"get_value", {Cost::fixed, "Wide v"}},
    {"set_weak", {Cost::fixed, "Wide w List"}},
    {"set_ephemeron", {Cost::fixed, "Wide Link List"}},
    {"get_ephemeron", {Cost::fixed, "Wide Link"}},
    {"set_global", {Cost::fixed, "g List"}},
    {"get_global", {Cost::fixed, "wide"}},
    {"push_frame", {Cost::fixed, ""}},
    {"pop_frame", {Cost::fixed, ""}},
    {"set_local", {Cost::fixed, "x List"}},
    {"get_local", {Cost::fixed, "x"}},
    {"limit", {Cost::fixed, "8"}},
    {"collect", {Cost::long_answer, ""}},
    {"minor", {Cost::long_answer, ""}},
    {"live", {Cost::long_answer, ""}},
    {"stats", {Cost::fixed, ""}},
    {"gen_stats", {Cost::fixed, ""}},
    {"finalizer_log", {Cost::long_answer, ""}},
    {"gen", {Cost::fixed, "Wide"}},
    {"configure", {Cost::fixed, "{promote_age: 3}"}},
    {"label", {Cost::fixed, "Wide Table"}},
    {"inspect", {Cost::long_answer, "Wide"}},
    {"roots", {Cost::long_answer, ""}},
    {"why", {Cost::long_answer, "List"}},
    {"retained", {Cost::work, "List"}},
    {"cut", {Cost::long_answer, "Shared"}},
    {"leaks", {Cost::work, "3"}},
    {"explain", {Cost::long_answer, ""}},
    {"record", {Cost::fixed, "true"}},
    {"trace", {Cost::fixed, "false"}},
    {"events", {Cost::long_answer, ""}},
    {"narrate", {Cost::long_answer, ""}},
    {"simulate", {Cost::long_answer, "copying"}},
    {"compare", {Cost::long_answer, ""}},
    {"draw", {Cost::long_answer, ""}},
    {"plot", {Cost::long_answer, ""}},
    {"quiz", {Cost::long_answer, "{topic: barrier, level: 3}"}},
    {"check", {Cost::work, R"({submissions: [{lab: "chain 5000 8\nretained o1 => {bytes: 1}"}]})"}},
    {"grade", {Cost::long_answer, ""}},
    {"help", {Cost::long_answer, ""}},
};

struct LargeHeap : Session {
  LargeHeap() { exec_lab(large_heap(), results_only); }

  /// Nothing that an earlier operation worked out is at hand.
  json::value result_of(const std::string& line) {
    machine().forget_analysis();
    return json::parse(exec_lab(line, results_only)).at(0);
  }
};

/// Calls `check(line, cost)` for each row of the operation table.
template <class Check>
void for_each_operation(Check&& check) {
  for (const Operation& operation : all_operations()) {
    BOOST_TEST_CONTEXT(operation.name) {
      BOOST_TEST_REQUIRE(examples.contains(operation.name));
      const Example& example = examples.at(operation.name);
      check(std::string(operation.name) + " " + std::string(example.arguments), example.cost);
    }
  }
}

bool is_error(const json::value& result) {
  return result.is_string() && result.get_string().starts_with("error");
}

BOOST_AUTO_TEST_SUITE(quotas)

BOOST_FIXTURE_TEST_CASE(every_operation_spends_work_or_has_a_fixed_cost, LargeHeap) {
  for (const bool fixed : {false, true}) {  // the fixed ones change the heap
    for_each_operation([&](const std::string& line, Cost cost) {
      if (fixed != (cost == Cost::fixed)) return;
      set_quota(R"({"work": 10})");
      const json::value result = (SmallHost(300'000), result_of(line));
      BOOST_TEST((fixed ? !is_error(result) : result == "error: too large"));
      BOOST_TEST(json::serialize(result).size() < 200U);
    });
  }
}

BOOST_FIXTURE_TEST_CASE(every_long_operation_succeeds_without_quotas, LargeHeap) {
  for_each_operation([&](const std::string& line, Cost cost) {
    if (cost != Cost::fixed) BOOST_TEST(!is_error(result_of(line)));
  });
}

BOOST_FIXTURE_TEST_CASE(every_long_answer_stops_at_the_response_quota, LargeHeap) {
  set_quota(R"({"response_bytes": 500})");
  for_each_operation([&](const std::string& line, Cost cost) {
    if (cost != Cost::long_answer) return;
    const json::value result = (SmallHost(390'000), result_of(line));
    BOOST_TEST((result == "error: too large"), json::serialize(result).substr(0, 100));
  });
}

BOOST_FIXTURE_TEST_CASE(every_long_operation_can_be_cancelled, LargeHeap) {
  // The first report is the one that comes as any operation begins.
  int reports = 0;
  meter().work_between_reports = 0;
  set_progress([](void* count, auto, auto) -> int { return ++*static_cast<int*>(count) > 1; },
               &reports);
  for_each_operation([&](const std::string& line, Cost cost) {
    if (cost == Cost::fixed) return;
    reports = 0;
    BOOST_TEST((result_of(line) == "error: interrupted"));
    BOOST_TEST(reports == 2);
  });
}

BOOST_AUTO_TEST_CASE(steps_with_long_names_are_refused_as_they_are_written) {
  const std::string churn = "alloc 8 as A\nset_global g A\nlimit 800\nchurn 40000 8 1 g " +
                            std::string(10'000, 'n') + "\n";
  for (const char* watching : {"trace true\n", "record true\n"}) {
    const std::string lab = watching + churn + "events => []";
    const json::value check{
        "check", json::object{{"submissions", {json::object{{"lab", "trace true\n" + lab}}}}}};
    BOOST_TEST_CONTEXT(watching) {
      Session session;
      session.set_quota(recommended_quota);
      const SmallHost host(64'000'000);
      const std::string_view answer =
          session.exec_lab(lab, lab.starts_with("record") ? R"({"steps": 10000})" : "{}");
      BOOST_TEST(answer.size() < 1'000'000U);
      BOOST_TEST(contains(answer, "error: too large"));
      BOOST_TEST(contains(session.exec_json("[" + json::serialize(check) + "]"), "too large"));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_predicted_range_does_not_take_the_answer_past_its_quota) {
  Session session;
  session.set_quota(R"({"response_bytes": 10000})");
  const std::string_view answer = session.exec_lab("chain 1200 8\nlive => [o1..o1200]");
  BOOST_TEST(answer.size() < 10'000U);
  BOOST_TEST(json::parse(answer).at(1).at("correct") == true);
}

BOOST_AUTO_TEST_CASE(marking_cannot_pass_its_callers_quotas) {
  const std::string line =
      R"(check {submissions: [{lab: "chain 300000 8\nset_global g o1\ncollect => [o1]"}]})";
  // The last is enough to run the lab, but not to explain the wrong answer.
  for (const char* quota : {recommended_quota, R"({"work": 100000})", R"({"work": 1200000})"}) {
    Session session;
    session.set_quota(quota);
    BOOST_TEST(run_lab(session, line).at(0).at("result") == "error: too large", quota);
  }
}

BOOST_AUTO_TEST_CASE(marks_are_held_to_the_response_quota_as_they_are_made) {
  std::string sheet;
  for (int question = 0; question < 2000; ++question) sheet += "live => ?\n";
  json::array submissions(10'000, json::object{{"lab", ""}});
  submissions.front() = json::object{{"lab", sheet}};
  const json::value check{"check", json::object{{"handout", sheet}, {"submissions", submissions}}};
  Session session;
  session.set_quota(recommended_quota);
  const SmallHost host(4'000'000);
  BOOST_TEST(session.exec_json("[" + json::serialize(check) + "]") == R"(["error: too large"])");
}

BOOST_AUTO_TEST_CASE(recording_takes_no_memory_without_stores) {
  Session session;
  session.exec_json(R"([["record", true]])");
  session.exec_lab("alloc 8\nset_global g o1\n\nset_global g null", results_only);
  {
    const SmallHost host(50'000);
    for (int round = 0; round < 5000; ++round) {
      session.exec_json(R"([["stats"], ["alloc", 8], ["minor"]])");
      session.exec_json(R"([["stats"]])");
    }
    for (int round = 0; round < 5000; ++round) session.exec_lab("stats\nstats", results_only);
  }
  // A record that had run out of memory would cite no lines.
  const json::value report = json::parse(session.exec_json(R"([["explain", {"object": "o1"}]])"));
  BOOST_TEST(report.at(0).at("allocated_at") == 1);
  BOOST_TEST(report.at(0).at("unreachable_at") == 4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
