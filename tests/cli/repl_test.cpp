#include <boost/test/unit_test.hpp>

#include "command.hpp"
#include "terminal_session.hpp"

using namespace cli_test;

BOOST_AUTO_TEST_SUITE(repl)

BOOST_AUTO_TEST_CASE(piped_lines_share_a_heap_and_its_names) {
  const Outcome outcome = run_heaplab({"repl"}, "alloc 8 as A\n\n# A comment\ngen A => nursery");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.out.ends_with("\nnursery   ✓ right\n"), outcome.out);
  BOOST_TEST(outcome.err.empty());
}

BOOST_AUTO_TEST_CASE(a_mistake_is_located_and_the_session_goes_on_until_quit) {
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    std::string lines;
    for (const char* line : {"push_frame", "", "colect", "push_frame", "quit", "push_frame"})
      lines.append(line).append(line_end);
    const Outcome outcome = run_heaplab({"repl"}, lines);
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == "1\n2\n");
    CHECK_CONTAINS(outcome.err, "<stdin>:3:1: ");
  }
}

BOOST_AUTO_TEST_CASE(help_comes_from_the_operation_table) {
  const std::string overview = run_heaplab({"repl"}, "help\n").out;
  CHECK_CONTAINS(overview, "alloc size [finalizer]");
  CHECK_CONTAINS(overview, "swap_fields");

  const std::string one = run_heaplab({"repl"}, "HELP Alloc\n").out;
  BOOST_TEST(one.starts_with("alloc size [finalizer]\n"), one);
  BOOST_TEST(!contains(one, "swap_fields"));
  CHECK_CONTAINS(run_heaplab({"repl"}, "help malloc\n").err, "no operation `malloc`");
}

BOOST_AUTO_TEST_CASE(tab_completes_operations_and_names) {
  const Scratch home;
  TerminalSession session({"repl"}, home);
  session.expect_prompt();
  session.type("all\t8 as Apple\n");
  session.expect("o1");
  session.expect_prompt();
  session.type("set_\t");
  session.expect("set_field  set_global  set_local");
  session.type("g\troot Ap\t\n");
  session.expect("true");
  session.expect_prompt();
  session.type(ctrl_d);
  BOOST_TEST(session.finish() == 0);
}

BOOST_AUTO_TEST_CASE(history_outlasts_the_session) {
  const Scratch home;
  for (const std::string_view keys : {std::string_view("pop_frame"), arrow_up}) {
    TerminalSession session({"repl"}, home);
    session.expect_prompt();
    session.type(keys);
    session.type("\n");
    session.expect("error: no frame");
    session.expect_prompt();
    session.type(ctrl_d);
    BOOST_TEST(session.finish() == 0);
  }
}

BOOST_AUTO_TEST_CASE(ctrl_c_stops_the_operation_and_keeps_the_heap) {
  const Scratch home;
  TerminalSession session({"repl"}, home);
  for (const char* line : {"alloc 8\n", "set_global g o1\n", "limit 256\n"}) {
    session.expect_prompt();
    session.type(line);
  }
  session.expect_prompt();
  session.type("churn 10000000000 8 3 g f\n");
  session.expect("Ctrl-C stops");
  session.type(ctrl_c);
  session.expect("error: interrupted");
  session.expect_prompt();
  session.type("alloc 512\n");
  session.expect("error: out of memory");
  session.expect_prompt();
  session.type("quit\n");
  BOOST_TEST(session.finish() == 0);
}

BOOST_AUTO_TEST_SUITE_END()
