#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "command.hpp"

using namespace cli_test;

namespace {

constexpr const char* freeing_lab = R"(alloc 8 as A
alloc 16 as B

set_global g A
set_field A next B
chain 20 8 as C
set_field B next C
# B and its chain die here
set_field A next null
collect
chain 300 8 as D
set_field A next D
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(repl_answers)

BOOST_AUTO_TEST_CASE(reports_tables_and_pictures_are_those_of_the_commands) {
  const std::vector<std::pair<const char*, Arguments>> cases{
      {"explain {object: B}", {"explain", "-", "--object", "B"}},
      {"explain {object: o5}", {"explain", "-", "--object", "o5"}},
      {"explain {object: D}", {"explain", "-", "--object", "D"}},
      {"explain", {"explain", "-"}},
      {"simulate copying {to_space: 0}", {"simulate", "copying", "-", "--to-space", "0"}},
      {"simulate counting", {"simulate", "counting", "-"}},
      {"compare", {"compare", "-"}},
      {"draw", {"draw", "-"}},
      {"plot", {"plot", "-"}},
      {"plot {format: csv}", {"plot", "-", "--format", "csv"}},
      {"quiz {topic: frames}", {"quiz", "--topic", "frames"}}};
  std::string lines = freeing_lab;
  std::string expected = run_repl(lines).out;
  for (const auto& [line, command] : cases) {
    lines.append(line).append("\n");
    expected += run_heaplab(command, freeing_lab).out;
  }
  CHECK_CONTAINS(expected, "collection 1, a major on line 10");
  BOOST_TEST(run_repl(lines).out == expected);
}

BOOST_AUTO_TEST_CASE(a_prediction_is_judged_under_its_table) {
  CHECK_ENDS_WITH(run_repl("alloc 8\nsimulate mark-sweep => {freed: [o1]}").out,
                  "bytes at 0\n✓ right\n");
}

BOOST_AUTO_TEST_CASE(narrate_gives_a_sentence_a_line) {
  const std::string out = run_repl("trace true\nalloc 8 as A\nminor\nnarrate\nnarrate").out;
  CHECK_CONTAINS(out, "\nAllocate o1 (A), 8 bytes, in the nursery.\nA minor collection starts");
  CHECK_CONTAINS(out, "\n  Free o1 (A), ");
  CHECK_ENDS_WITH(out, "\n[]\n");
}

BOOST_AUTO_TEST_CASE(steps_are_switched_on_and_off) {
  const Outcome outcome = run_repl(
      "steps\nalloc 1\nrecord true\nalloc 2\nsteps\nalloc 3\nSTEPS on\nsteps on\nalloc 4\nsteps "
      "off\n"
      "steps 5\nalloc 5");
  for (const char* narrated : {"o1\n  Allocate o1, ", "o2\n  Allocate o2, ", "o4\n  Allocate o4, "})
    CHECK_CONTAINS(outcome.out, narrated);
  CHECK_CONTAINS(outcome.out, "Steps are off.\no3\nSteps are on.\n");
  CHECK_ENDS_WITH(outcome.out, "Steps are off.\no5\n");
  CHECK_CONTAINS(outcome.err, "Usage: steps [on|off]");
}

BOOST_AUTO_TEST_CASE(record_cannot_change_how_later_lines_are_run) {
  for (const std::string options : {"{until_line: 0}", "{answer: results}"}) {
    const Outcome outcome = run_repl("record false " + options + "\nalloc 8\n");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out.starts_with("error: invalid setting   Hint: "), outcome.out);
    CHECK_ENDS_WITH(outcome.out, "\no1\n");
  }
}

BOOST_AUTO_TEST_CASE(a_piped_hint_shares_its_line_and_cites_the_line_of_input) {
  const std::string out =
      run_repl("alloc 8 as A\n\ncolect\nundo\nalloc 8 as A\ncollect\ngen A").out;
  BOOST_TEST(std::ranges::count(out, '\n') == 5);
  const std::string last = out.substr(out.rfind("error: object freed   Hint: "));
  CHECK_CONTAINS(last, "line 6");
}

BOOST_AUTO_TEST_CASE(a_stored_string_is_no_error) {
  const Outcome outcome = run_repl(R"(alloc 8
set_value o1 f "error: interrupted"
get_value o1 f
push_frame
undo
get_value o1 f)");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.err.empty());
  BOOST_TEST(!contains(outcome.out, "Hint"));
  CHECK_CONTAINS(outcome.out.substr(outcome.out.rfind("Took back")), "error: interrupted");
}

BOOST_AUTO_TEST_CASE(a_picture_goes_to_a_file_after_an_arrow) {
  const Scratch scratch;
  const std::string notes = scratch.write("notes.dot", "my notes");
  const Outcome outcome =
      run_repl(std::string(freeing_lab) + "draw {highlight: D} > " + scratch.path("the heap.dot") +
               "\nplot >" + scratch.path("memory.csv") + "\ndraw > " + notes +
               "\ndraw {highlight: B} > " + scratch.path("b.dot"));
  BOOST_TEST(read_file(scratch.path("the heap.dot")) ==
             run_heaplab({"draw", "-", "--highlight", "D"}, freeing_lab).out);
  BOOST_TEST(read_file(scratch.path("memory.csv")) ==
             run_heaplab({"plot", "-", "--format", "csv"}, freeing_lab).out);
  CHECK_CONTAINS(outcome.err, "would overwrite " + notes);
  BOOST_TEST(read_file(notes) == "my notes");
  CHECK_CONTAINS(outcome.out, "error: object freed");
  BOOST_TEST(!std::filesystem::exists(scratch.path("b.dot")));
}

BOOST_AUTO_TEST_SUITE_END()
