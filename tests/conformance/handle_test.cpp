// The life of a handle: null pointers, independence from other handles, threads.
#include "conformance/handle.hpp"

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <future>
#include <string>
#include <vector>

namespace {
namespace json = boost::json;
}  // namespace
using hl::test::Handle;
using hl::test::is_refusal;

BOOST_AUTO_TEST_SUITE(handles)

BOOST_AUTO_TEST_CASE(the_library_has_its_headers_version) {
  const std::string from_parts = std::to_string(HEAPLAB_VERSION_MAJOR) + "." +
                                 std::to_string(HEAPLAB_VERSION_MINOR) + "." +
                                 std::to_string(HEAPLAB_VERSION_PATCH);
  BOOST_TEST(from_parts == HEAPLAB_VERSION);
  BOOST_TEST(from_parts == heaplab_version());
}

BOOST_AUTO_TEST_CASE(a_null_handle_is_refused) {
  BOOST_TEST(is_refusal(json::parse(heaplab_exec_json(nullptr, "[]"))));
  BOOST_TEST(is_refusal(json::parse(heaplab_exec_lab(nullptr, "stats", 5))));
  BOOST_TEST(is_refusal(json::parse(heaplab_set_quota(nullptr, "{}"))));
  heaplab_set_progress(nullptr, nullptr, nullptr);
  heaplab_free(nullptr);
}

BOOST_FIXTURE_TEST_CASE(null_text_is_refused, Handle) {
  BOOST_TEST(is_refusal(json::parse(heaplab_exec_json(get(), nullptr))));
  BOOST_TEST(is_refusal(json::parse(heaplab_exec_lab(get(), nullptr, 5))));
  BOOST_TEST(is_refusal(set_quota(nullptr)));
  BOOST_TEST(result_of(R"(["alloc", 8])") == "o1");
}

BOOST_AUTO_TEST_CASE(a_response_outlives_calls_on_other_handles) {
  const Handle first;
  Handle second;
  const char* response = heaplab_exec_json(first.get(), R"([["alloc", 8], ["alloc", 8]])");
  BOOST_TEST(second.result_of(R"(["alloc", 8])") == "o1");
  BOOST_TEST(json::parse(response) == json::parse(R"(["o1", "o2"])"));
}

BOOST_AUTO_TEST_CASE(handles_work_in_parallel_threads) {
  const auto run = [](int keep) {
    Handle heap;
    heap.exec(R"([["chain", 1000, 8], ["set_global", "h", "o1"], ["limit", 8400]])");
    json::array answers;
    for (int round = 0; round < 200; ++round) {
      const std::string field = "f" + std::to_string(round % 7);
      answers.push_back(
          heap.result_of(json::serialize(json::array{"churn", 2000, 8, keep, "h", field})));
      answers.push_back(heap.exec(R"([["collect"], ["gen_stats"], ["inspect", "o1"]])"));
    }
    return answers;
  };

  const std::vector<int> keeps = {1, 2, 3, 7};
  std::vector<std::future<json::array>> threads;
  threads.reserve(keeps.size());
  for (const int keep : keeps) threads.push_back(std::async(std::launch::async, run, keep));
  for (std::size_t i = 0; i < keeps.size(); ++i) BOOST_TEST(threads[i].get() == run(keeps[i]));
}

BOOST_FIXTURE_TEST_CASE(help_names_every_operation, Handle) {
  const std::string help = json::serialize(result_of(R"(["help"])"));
  for (const std::string name :
       {"alloc",       "chain",         "churn",      "set_field",  "get_field", "copy_field",
        "swap_fields", "set_global",    "get_global", "push_frame", "pop_frame", "set_local",
        "get_local",   "limit",         "collect",    "minor",      "live",      "stats",
        "gen_stats",   "finalizer_log", "gen",        "configure",  "label",     "inspect",
        "roots",       "help"}) {
    BOOST_TEST(help.find('"' + name + '"') != std::string::npos, "help should name " << name);
  }
}

BOOST_AUTO_TEST_SUITE_END()
