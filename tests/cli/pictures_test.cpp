#include <boost/test/unit_test.hpp>

#include "command.hpp"

using namespace cli_test;

BOOST_AUTO_TEST_SUITE(pictures)

BOOST_AUTO_TEST_CASE(hostile_names_stay_text) {
  const Outcome outcome = run_heaplab({"draw", "-", "--format", "svg"}, R"(alloc 8
label o1 "\"><script>\\N&amp;\u001b\uffff"
set_field o1 "a\"b\\" o1
set_global =1+1 o1)");
  BOOST_TEST(outcome.status == 0, outcome.err);
  CHECK_CONTAINS(outcome.out, R"(&quot;&gt;&lt;script&gt;\N&amp;amp;\u001b\uffff<)");
  CHECK_CONTAINS(outcome.out, R"(>a&quot;b\<)");
  CHECK_CONTAINS(outcome.out, ">=1+1<");
}

BOOST_AUTO_TEST_CASE(the_heap_is_drawn_after_any_line) {
  const std::string lab = "alloc 8\n\nalloc 8\ncollect";
  CHECK_CONTAINS(run_heaplab({"draw", "-", "--line", "2"}, lab).out, "1 object, 8 bytes");
  CHECK_CONTAINS(run_heaplab({"draw", "-"}, lab).out, "0 objects");
}

BOOST_AUTO_TEST_CASE(the_name_of_the_output_gives_the_format) {
  const Scratch scratch;
  const auto saved = [&](const char* subcommand, const char* name) {
    BOOST_TEST(run_heaplab({subcommand, "-", "-o", scratch.path(name)}, "alloc 8").status == 0);
    return read_file(scratch.path(name));
  };
  BOOST_TEST(saved("draw", "heap.PNG").starts_with("\x89PNG"));
  BOOST_TEST(saved("draw", "heap.pdf").starts_with("%PDF"));
  BOOST_TEST(saved("plot", "time.svg").starts_with("<svg"));
  BOOST_TEST(saved("plot", "time.csv").starts_with("allocations,"));
}

BOOST_AUTO_TEST_CASE(a_mistake_loses_nothing) {
  const Scratch scratch;
  const std::string lab = scratch.write("a.lab", "alloc 8");
  const std::string picture = scratch.write("a.dot", "digraph heap {}");
  BOOST_TEST(run_heaplab({"draw", lab, "--format", "dot", "-o", lab}).status == 2);
  BOOST_TEST(run_heaplab({"draw", lab, "-o", scratch.path("a.gif")}).status == 2);
  CHECK_CONTAINS(run_heaplab({"draw", lab, "--highlight", "o2", "-o", picture}).err, "no object");
  BOOST_TEST(read_file(lab) == "alloc 8");
  BOOST_TEST(read_file(picture) == "digraph heap {}");
}

BOOST_AUTO_TEST_SUITE_END()
