#include <boost/test/unit_test.hpp>

#include "command.hpp"

namespace cli_test {

BOOST_AUTO_TEST_CASE(explain_cites_the_line_of_a_lab) {
  CHECK_CONTAINS(run_heaplab({"explain", HEAPLAB_EXAMPLES "/leaky-cache.lab"}).out,
                 "the global cache, stored on line 8");
  CHECK_CONTAINS(run_heaplab({"explain", "-", "--object", "A"}, "alloc 8 as A\n\nminor").out,
                 "collection 1, a minor on line 3");
}

BOOST_AUTO_TEST_CASE(explain_names_what_is_wrong_with_its_input) {
  const Outcome unknown = run_heaplab({"explain", "-", "--object", "B"}, "alloc 8 as A");
  BOOST_TEST(unknown.status == 2);
  CHECK_CONTAINS(unknown.err, "there is no object \"B\"");
  CHECK_CONTAINS(run_heaplab({"explain", "-", "--object", "\xff"}).err, R"(no object "\xff")");
  CHECK_CONTAINS(run_heaplab({"explain", "-"}, R"({"snapshot": {"meta")").err, "stops early");
}

BOOST_AUTO_TEST_CASE(steps_are_narrated_under_their_line) {
  CHECK_CONTAINS(run_heaplab({"run", "--steps", "-"}, "alloc 8 as A\nset_global g A\nminor").out,
                 "\n          Mark o1 (A), reached through the global g.\n");
}

}  // namespace cli_test
