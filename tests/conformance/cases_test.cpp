// Runs every case in cases/*.json by each route into the engine, and on the model.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <functional>
#include <set>
#include <sstream>
#include <string>

#include "conformance/handle.hpp"
#include "model/model.hpp"
#include "support/checked_heap.hpp"

namespace {

namespace json = boost::json;

// Runs operations on a fresh heap and returns their results.
using Runner = std::function<json::array(const json::array& operations)>;

json::array read_cases(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return json::parse(text.str()).as_array();
}

void check_case(const json::array& steps, const Runner& run) {
  json::array operations;
  for (const json::value& step : steps) operations.push_back(step.at(0));
  const json::array results = run(operations);
  BOOST_TEST_REQUIRE(results.size() == steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    BOOST_TEST_INFO("step " << i + 1 << ": " << operations[i]);
    // Compared as text, so that the order of an object's keys counts.
    BOOST_TEST(json::serialize(results[i]) == json::serialize(steps[i].at(1)));
  }
}

void check_every_case(const Runner& run) {
  const std::set<std::filesystem::path> files(
      std::filesystem::directory_iterator(HEAPLAB_CASES_DIR), {});
  BOOST_TEST_REQUIRE(!files.empty());
  for (const std::filesystem::path& file : files) {
    for (const json::value& test_case : read_cases(file)) {
      BOOST_TEST_CONTEXT(file.filename().string() << ": " << test_case.at("name")) {
        check_case(test_case.at("steps").as_array(), run);
      }
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cases)

BOOST_AUTO_TEST_CASE(as_one_request) {
  check_every_case([](const json::array& operations) {
    return hl::test::Handle().exec(json::serialize(operations)).as_array();
  });
}

BOOST_AUTO_TEST_CASE(as_one_request_for_each_operation) {
  check_every_case([](const json::array& operations) {
    hl::test::Handle heap;
    json::array results;
    for (const json::value& operation : operations) {
      results.push_back(heap.result_of(json::serialize(operation)));
    }
    return results;
  });
}

BOOST_AUTO_TEST_CASE(on_a_verified_heap) {
  check_every_case(
      [](const json::array& operations) { return hl::test::CheckedHeap().run(operations); });
}

// The model judges the engine elsewhere, so it has to pass the same cases.
BOOST_AUTO_TEST_CASE(on_the_model) {
  check_every_case([](const json::array& operations) {
    hl::model::Model model;
    json::array results;
    for (const json::value& operation : operations) results.push_back(model.exec(operation));
    return results;
  });
}

BOOST_AUTO_TEST_SUITE_END()
