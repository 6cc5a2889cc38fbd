#include <boost/crc.hpp>
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

json::value mark_one(CheckedHeap& heap, const json::value& handout, const json::value& lab) {
  const json::object options{{"handout", handout},
                             {"submissions", json::array(1, json::object{{"lab", lab}})}};
  return heap.exec({"check", options});
}

BOOST_AUTO_TEST_CASE(a_seed_always_gives_the_same_sheet) {
  std::ostringstream file;
  file << std::ifstream(HEAPLAB_SHEETS).rdbuf();
  const json::value pinned = json::parse(file.str());
  CheckedHeap heap;
  const json::value topics = heap.exec(json::array(1, "quiz")).at("topics");
  boost::crc_32_type checksum;
  for (const json::value& topic : topics.as_array()) {
    for (int level = 1; level <= 3; ++level) {
      for (const json::value& seed : pinned.at("seeds").as_array()) {
        const json::value quiz =
            heap.exec({"quiz", json::object{{"topic", topic}, {"level", level}, {"seed", seed}}});
        const json::string& sheet = quiz.at("sheet").as_string();
        checksum.process_bytes(sheet.data(), sheet.size());
      }
    }
  }
  BOOST_TEST(checksum.checksum() == pinned.at("crc32").as_int64());
}

BOOST_AUTO_TEST_CASE(every_key_gets_full_marks_and_no_sheet_has_an_accidental_error) {
  CheckedHeap heap;
  const json::value topics = heap.exec(json::array(1, "quiz")).at("topics");
  for (const json::value& topic : topics.as_array()) {
    for (int seed = 0; seed < 90; ++seed) {
      const json::value quiz = heap.exec(
          {"quiz", json::object{{"topic", topic}, {"level", 1 + seed % 3}, {"seed", seed}}});
      BOOST_TEST_CONTEXT(quiz.at("key")) {
        BOOST_REQUIRE(mark_one(heap, quiz.at("sheet"), quiz.at("key")).at("passed") == true);
        for (const json::value& result : CheckedHeap().run(quiz.at("operations").as_array())) {
          const bool is_error = result.is_string() && result.get_string().starts_with("error");
          BOOST_REQUIRE(!is_error || (topic == "limit" && result == "error: out of memory"));
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_slip_costs_one_question_and_is_named) {
  CheckedHeap heap;
  const std::vector<std::pair<std::string, std::string>> slips{{"[A", "cannot be read"},
                                                               {"[A]?", "cannot be read"},
                                                               {"", "cannot be read"},
                                                               {"A", "brackets"},
                                                               {"[a]", "not the name"}};
  for (const auto& [answer, cause] : slips) {
    const json::value marks =
        mark_one(heap, "alloc 8 as A\ncollect => ?\nlive => ?",
                 json::string("alloc 8 as A\r\ncollect => " + answer + "\r\nlive => []"));
    BOOST_TEST(marks.at("submissions").at(0).at("score") == 1);
    BOOST_TEST(contains(marks.at("text").as_string(), cause), marks.at("text"));
  }
}

BOOST_AUTO_TEST_CASE(a_class_sent_in_parts_gets_the_same_marks) {
  const json::array labs{json::object{{"lab", "live => []"}},
                         json::object{{"lab", "live => [o1]\nminor => []"}}};
  CheckedHeap heap;
  const json::value at_once = heap.exec({"check", json::object{{"submissions", labs}}});
  const auto send = [&](std::size_t at, bool more) {
    return heap.exec(
        {"check", json::object{{"submissions", json::array(1, labs[at])}, {"more", more}}});
  };
  BOOST_TEST(send(0, true) == true);
  BOOST_TEST(send(1, false) == at_once);
  BOOST_TEST(send(0, false).at("submissions").as_array().size() == 1U);
}

BOOST_AUTO_TEST_CASE(marking_counts_against_the_hosts_quota) {
  CheckedHeap heap;
  heap.session().set_quota(R"({"work": 9000})");
  const char* lab = "chain 5000 8 => o1";
  BOOST_TEST(mark_one(heap, lab, lab).at("passed") == true);
  BOOST_TEST(mark_one(heap, lab, lab) == "error: too large");
}

BOOST_AUTO_TEST_CASE(a_lab_that_is_being_marked_cannot_start_more_marking) {
  CheckedHeap heap;
  const char* lab = "quiz => error: too large";
  BOOST_TEST(mark_one(heap, lab, lab).at("passed") == true);
}

BOOST_AUTO_TEST_CASE(grading_stops_cleanly_wherever_the_work_runs_out) {
  for (int work = 0; work < 3000; work += 271) {
    CheckedHeap heap;
    heap.session().set_quota("{\"work\": " + std::to_string(work) + "}");
    BOOST_TEST(heap.exec({"grade", json::object{{"part", 2}}}) == "error: too large");
  }
}

BOOST_AUTO_TEST_CASE(another_handle_can_be_the_student) {
  CheckedHeap heap;
  BOOST_TEST(heap.exec({"grade", json::object{{"output", ""}}}) == "error: invalid setting");
  json::value answer = heap.exec({"grade", json::object{{"part", 3}}});
  while (answer.as_object().contains("input")) {
    std::istringstream input(std::string(answer.at("input").as_string()));
    std::string output;
    for (std::string line; std::getline(input, line);)
      output.append(Session().exec_json(line)).append("\n");
    answer = heap.exec({"grade", json::object{{"output", output}}});
  }
  BOOST_TEST(answer.at("verdict") == "pass");
  BOOST_TEST(answer.at("programs").as_int64() > 1000);
}

}  // namespace
}  // namespace hl::test
