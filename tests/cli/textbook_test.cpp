#include <boost/test/unit_test.hpp>

#include "command.hpp"

namespace cli_test {
namespace {

constexpr std::string_view lab = "alloc 8 as A\nalloc 16 as B\nset_global g B";

BOOST_AUTO_TEST_SUITE(textbook)

BOOST_AUTO_TEST_CASE(simulate_prints_the_working) {
  const Outcome outcome = run_heaplab({"simulate", "mark-sweep", "-", "--base", "100"}, lab);
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.out == R"(Step  Action  Object  Reference  Address
1     mark    o2 (B)  global g
2     free    o1 (A)             100
3     keep    o2 (B)             108

Object  Bytes  Before  After
o1 (A)  8      100     freed
o2 (B)  16     108     108

Visited: o2 (B)
Freed: o1 (A)
Holes: 8 bytes at 100
)");
}

BOOST_AUTO_TEST_CASE(simulate_takes_a_script_with_names) {
  const std::string path = HEAPLAB_EXAMPLES "/lost-object.lab";
  const std::string script =
      R"([["scan"], ["set_field", "A", "x", "C"], ["set_field", "B", "item", null]])";
  CHECK_CONTAINS(
      run_heaplab({"simulate", "incremental", path, "--barrier", "none", "--script", script}).out,
      "Lost (freed though reachable): o3 (C)\n");
}

BOOST_AUTO_TEST_CASE(compare_prints_a_row_for_each_collector) {
  const Outcome outcome = run_heaplab({"compare", "-"}, lab);
  CHECK_CONTAINS(outcome.out,
                 "\nmark-sweep   1      8            0             1        0            8\n");
  CHECK_CONTAINS(outcome.out,
                 "\nmajor        1      8            0             1        16           0\n");
}

BOOST_AUTO_TEST_CASE(json_is_the_answer_itself) {
  CHECK_CONTAINS(run_heaplab({"simulate", "copying", "-", "--to-space", "64", "--json"}, lab).out,
                 R"("addresses":{"o2":64})");
  CHECK_CONTAINS(run_heaplab({"compare", "-", "--json", "--header", "4"}, lab).out,
                 R"({"name":"mark-sweep","freed":1,"bytes_freed":12,)");
}

BOOST_AUTO_TEST_CASE(misuse_is_explained) {
  const auto check = [](const Arguments& arguments, std::string_view message) {
    const Outcome outcome = run_heaplab(arguments, lab);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(outcome.out.empty());
    CHECK_CONTAINS(outcome.err, message);
  };
  check({"simulate", "sweeping", "-"}, "mark-sweep");
  check({"simulate", "counting", "-", "--order", "depth"}, "counting takes no --order");
  check({"simulate", "incremental", "-", "--script", "[["}, "--script is not valid JSON");
  check({"simulate", "incremental", "-", "--script", R"([["set_field", "A", "f", null]])"},
        "only reachable objects");
  check({"compare", "-", "--header", "8.5"}, "--header must be a whole number");
  check({"compare", "-", "--addresses", R"({"B": 0})"}, "must place every object");
  check({"compare", "-", "--base", "9007199254740991"}, "would pass 2^53 - 1");
}

BOOST_AUTO_TEST_CASE(names_stay_text) {
  const std::string_view hostile = R"(alloc 8 as A
set_global "\u001b[2J\nFreed: all" A
set_field A "\"><script>\u009b\r" A)";
  for (const char* collector : {"mark-sweep", "copying", "incremental"}) {
    const std::string table = run_heaplab({"simulate", collector, "-"}, hostile).out;
    CHECK_CONTAINS(table, "[2J");
    for (const char* raw : {"\x1b", "\xc2\x9b", "\r", "\nFreed: all"}) {
      BOOST_TEST(!contains(table, raw), table);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace cli_test
