// Ten times the job takes about ten times the work. Work is counted, not timed.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <functional>

#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

/// `lines` again and again, with each # replaced by the number of the round.
std::string repeated(std::size_t rounds, std::string_view lines) {
  std::string lab;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const char c : lines) lab += c == '#' ? std::to_string(round) : std::string(1, c);
  }
  return lab;
}

/// The work that a lab counts against a quota.
std::uint64_t work_of(const std::string& lab) {
  Session session;
  const std::string_view results = session.exec_lab(lab, results_only);
  BOOST_TEST_REQUIRE(!contains(results, "error"), results.substr(0, 200));
  return Meter::unlimited - session.meter().work_left;
}

void check_is_linear(const std::function<std::string(std::size_t)>& lab_of_size) {
  BOOST_TEST(work_of(lab_of_size(3000)) <= 12 * work_of(lab_of_size(300)));
}

std::string check_line(const std::string& sheet, const std::vector<std::string>& copies) {
  boost::json::array submissions;
  for (const std::string& copy : copies) submissions.push_back(boost::json::object{{"lab", copy}});
  return "check " + boost::json::serialize(
                        boost::json::object{{"handout", sheet}, {"submissions", submissions}});
}

BOOST_AUTO_TEST_SUITE(growth)

BOOST_AUTO_TEST_CASE(places_that_were_cleared_cost_nothing) {
  const auto lab_for = [](const std::string& store, std::size_t size) {
    return "push_frame\nalloc 8 as A\nset_global a A\n" + repeated(size, store + " p# A\n") +
           store + " last A\n" + repeated(size, store + " p# null\n") +
           repeated(size, "inspect A\nroots\ncollect\n");
  };
  for (const char* store : {"set_global", "set_local", "set_field A"}) {
    BOOST_TEST_INFO(store);
    check_is_linear([&](std::size_t size) { return lab_for(store, size); });
  }
}

BOOST_AUTO_TEST_CASE(a_cut_does_not_read_all_of_a_wide_holder) {
  for (const char* children :
       {"alloc 8 as C#\nset_field Holder f# C#\n", "alloc 8 as C#\nset_global g# C#\n"}) {
    for (const char* cut : {"cut C#\n", "cut C# roots\n"}) {
      check_is_linear([&](std::size_t size) {
        return "alloc 8 as Holder\nset_global h Holder\n" + repeated(size, children) +
               repeated(size, cut);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_cut_does_not_visit_the_siblings_that_point_back) {
  check_is_linear([](std::size_t size) {
    return "alloc 8 as Holder\nset_global h Holder\n" +
           repeated(size, "alloc 8 as C#\nset_field Holder f# C#\nset_field C# parent Holder\n") +
           repeated(size, "cut C#\n");
  });
}

BOOST_AUTO_TEST_CASE(marking_grows_with_the_sheet) {
  check_is_linear([](std::size_t size) {
    const std::string lab = repeated(2 * size, "alloc 8\ncollect => []\n");
    return check_line(lab, {lab});
  });
}

BOOST_AUTO_TEST_CASE(the_sheet_runs_once_however_many_answers_are_wrong) {
  const std::string start = "alloc 8 as A\nset_global g A\nlimit 800\nchurn 1000000 8 3 g f\n";
  const auto filled_with = [&](const std::string& answer) {
    return start + repeated(10, "alloc 8\nminor => " + answer + "\nlive => " + answer + "\n");
  };
  const std::vector copies{filled_with("[o1]"), filled_with("[o2]"), filled_with("[o3]")};
  const std::string sheet = filled_with("?");
  BOOST_TEST(work_of(check_line(sheet, copies)) < work_of(sheet) * 11 / 10);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
