// heaplab_run_lab: the options of one run.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <string>
#include <string_view>

#include "conformance/handle.hpp"

namespace {

namespace json = boost::json;
using hl::test::Handle;
using hl::test::is_refusal;

constexpr std::string_view kThreeLines = "alloc 8\nalloc 8\ncollect";

struct LabRunner : Handle {
  json::value run(std::string_view lab, const char* options) {
    return json::parse(heaplab_run_lab(get(), lab.data(), lab.size(), options));
  }
};

bool has_key(const json::value& entry, const char* key) { return entry.as_object().contains(key); }

BOOST_FIXTURE_TEST_SUITE(run_options, LabRunner)

BOOST_AUTO_TEST_CASE(without_options_it_is_exec_lab) {
  const json::value expected =
      json::parse(heaplab_exec_lab(Handle().get(), kThreeLines.data(), kThreeLines.size()));
  BOOST_TEST(expected.as_array().size() == 3U);
  BOOST_TEST(LabRunner().run(kThreeLines, nullptr) == expected);
  BOOST_TEST(LabRunner().run(kThreeLines, "{}") == expected);
  BOOST_TEST(LabRunner().run(kThreeLines, R"({"answer": "entries"})") == expected);
}

BOOST_AUTO_TEST_CASE(a_null_handle_or_text_is_refused) {
  BOOST_TEST(is_refusal(json::parse(heaplab_run_lab(nullptr, "stats", 5, nullptr))));
  BOOST_TEST(is_refusal(json::parse(heaplab_run_lab(nullptr, "stats", 5, "{}"))));
  BOOST_TEST(is_refusal(json::parse(heaplab_run_lab(get(), nullptr, 5, "{}"))));
}

BOOST_AUTO_TEST_CASE(bad_options_refuse_the_whole_call) {
  for (const char* options :
       {"", "{", "[]", "3", R"("steps")", "{} {}", R"({"colour": 1})", R"({"watch": "o1"})",
        R"({"steps": 0})", R"({"steps": 10001})", R"({"steps": 2.0})", R"({"steps": "2"})",
        R"({"steps": true})", R"({"until_line": -1})", R"({"until_collection": 1})",
        R"({"until_line": 1, "until_collection": 0})", R"({"answer": "all"})", R"({"answer": 1})",
        R"({"until_line": 1, "answer": "results", "steps": 0})"}) {
    BOOST_TEST_INFO(options);
    BOOST_TEST(is_refusal(run(kThreeLines, options)));
  }
  BOOST_TEST(run(kThreeLines, nullptr) == LabRunner().run(kThreeLines, nullptr));
}

BOOST_AUTO_TEST_CASE(each_option_has_its_effect) {
  BOOST_TEST(LabRunner().run(kThreeLines, R"({"answer": "results"})") ==
             json::parse(R"(["o1", "o2", ["o1", "o2"]])"));
  BOOST_TEST(LabRunner().run(kThreeLines, R"({"until_line": 0})") == json::array());
  BOOST_TEST(LabRunner().run(kThreeLines, R"({"until_line": 2, "answer": "results"})") ==
             json::parse(R"(["o1", "o2"])"));
  BOOST_TEST(LabRunner().run("limit 8\nalloc 8\nalloc 8\nlive",
                             R"({"until_line": 3, "until_collection": 1, "answer": "results"})") ==
             json::parse(R"([true, "o1", "error: interrupted"])"));

  const json::value text = LabRunner().run(kThreeLines, R"({"answer": "text"})").at(0);
  BOOST_TEST((has_key(text, "shown") && !has_key(text, "result")));
  for (const char* options : {R"({"steps": 1})", R"({"steps": 10000})"}) {
    BOOST_TEST(LabRunner().run(kThreeLines, options).at(0).at("steps").at(0).at("event") ==
               "alloc");
  }
}

BOOST_AUTO_TEST_CASE(options_last_for_one_call) {
  for (const char* options :
       {R"({"steps": 5})", R"({"until_line": 0})", R"({"answer": "results"})",
        R"({"answer": "text"})", R"({"until_line": 1, "until_collection": 1})"}) {
    for (const char* first_lab : {"stats", "not a lab"}) {
      BOOST_TEST_CONTEXT(first_lab << " with " << options) {
        const std::string_view lab = "churn 9 8 9 g f\nevents";
        const char* setup = R"([["alloc", 8], ["set_global", "g", "o1"], ["limit", 32]])";
        LabRunner used;
        LabRunner fresh;
        used.exec(setup);
        fresh.exec(setup);
        used.run(first_lab, options);
        BOOST_TEST(used.result_of(R"(["collect"])") == fresh.result_of(R"(["collect"])"));
        BOOST_TEST(used.run(lab, nullptr) == fresh.run(lab, nullptr));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_lab_cannot_change_the_options_of_its_run) {
  const json::value entries =
      run("record true\nalloc 8\nrecord false {until_line: 0}\nrecord false {answer: results}\n"
          "record false\ntrace false\nalloc 8",
          R"({"steps": 5})");
  BOOST_TEST_REQUIRE(entries.as_array().size() == 7U);
  BOOST_TEST(entries.at(1).at("steps").as_array().size() == 1U);
  BOOST_TEST(entries.at(2).at("result") == "error: invalid setting");
  BOOST_TEST(entries.at(3).at("result") == "error: invalid setting");
  BOOST_TEST(entries.at(6).at("steps").as_array().size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
