// Handles share nothing. `tools/dev test` also runs this under ThreadSanitizer.

#include <boost/test/unit_test.hpp>
#include <future>

#include "protocol/session.hpp"

namespace {

constexpr std::string_view lab = R"(
record true
trace true
chain 300 8 as List
set_global list List
alloc 8 revive:saved
collect
limit 2600
churn 2000 8 3 list latest
minor => ?
explain
simulate copying {table: true}
compare
draw
plot
narrate
quiz {topic: barrier}
check {submissions: [{lab: "alloc 8 log\ncollect => [o1]"}]}
help
)";

std::string work() {
  std::string answers;
  for (int round = 0; round < 4; ++round) {
    hl::Session session;
    answers += session.exec_lab(lab, R"({"steps": 5})");
    answers += session.exec_lab("colect");
    // A handle may also move to another thread.
    answers +=
        std::async(std::launch::async, [&] { return session.exec_json(R"([["collect"]])"); }).get();
  }
  return answers;
}

}  // namespace

BOOST_AUTO_TEST_CASE(handles_in_parallel_give_what_one_alone_does) {
  std::vector<std::future<std::string>> threads(8);
  for (auto& thread : threads) thread = std::async(std::launch::async, work);
  const std::string alone = work();
  BOOST_TEST(alone.find("\"error: ") == std::string::npos);
  for (auto& thread : threads) BOOST_TEST((thread.get() == alone));
}
