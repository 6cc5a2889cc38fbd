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

BOOST_AUTO_TEST_CASE(help_lists_options_and_the_repls_own_commands) {
  const std::string simulate = run_repl("help simulate").out;
  CHECK_CONTAINS(simulate,
                 "collector: one of mark-sweep, compacting, copying, counting, incremental\n");
  CHECK_CONTAINS(simulate, "base: a whole number from 0 to 2^53 - 1; default 0\n");
  CHECK_CONTAINS(simulate, "yuasa, none; default dijkstra; only for incremental\n");
  CHECK_CONTAINS(simulate, "only reachable objects");
  CHECK_CONTAINS(run_repl("help configure").out,
                 "collect_every: a whole number from 1 to 2^53 - 1, or null\n");
  CHECK_CONTAINS(run_repl("help check").out, "\n      lab: text");
  CHECK_CONTAINS(run_repl("help").out, "\nundo   ");
  BOOST_TEST(run_repl("help save").out.starts_with("save FILE [--force]\n"));
}

BOOST_AUTO_TEST_CASE(tab_completes_choices_options_and_files) {
  const Scratch home;
  home.write("my first.lab", "alloc 8 as Apple\n");
  TerminalSession session({"repl"}, home);
  for (const auto& [keys, answer] : {
           std::pair{"lo\t~/my f\t\n", "alloc 8 as Apple  => o1"},
           // Only `incremental` has a barrier, so ba can only be base.
           {"sim\tcop\t\tba\t16, or\td\t}\n", "o1 (Apple)  8      16"},
           {"sim\tinc\t{bar\ty\t, tab\tf\t}\n", "floating: []"},
           {"explain {ob\tA\t}\n", "o1 (Apple), of 8 bytes, is garbage"},
           {"cut Apple r\t\n", "[]"},
           {"un\t\n", "Took back line 1"},
           // The name went with the load.
           {"gen Ap\t\n", "unknown object \"Ap\""},
       }) {
    session.expect_prompt();
    session.type(keys);
    session.expect(answer);
  }
}

BOOST_AUTO_TEST_CASE(the_prompt_shows_the_number_that_hints_cite) {
  const Scratch home;
  TerminalSession session({"repl"}, home);
  session.expect("[1] heaplab> ");
  session.type("alloc 8 as A\n");
  session.expect("[2] heaplab> ");
  session.type("collect\n");
  session.expect("[3] heaplab> ");
  session.type("gen A\n");
  session.expect("error: object freed\r\n  Hint: ");
  session.expect("line 2");
}

BOOST_AUTO_TEST_CASE(a_list_of_objects_takes_a_line_for_each_on_a_terminal) {
  const Scratch home;
  TerminalSession session({"repl"}, home);
  for (const char* line : {"trace true\n", "chain 2 8\n", "events\n"}) {
    session.expect_prompt();
    session.type(line);
  }
  session.expect(
      "[{event: alloc, object: o1, size: 8},\r\n {event: alloc, object: o2, size: 8},\r\n");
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

BOOST_AUTO_TEST_CASE(ctrl_c_rolls_back_a_line_or_a_load_so_that_the_session_can_be_saved) {
  const Scratch home;
  const std::string start = "alloc 8\nset_global g o1\nlimit 256\n";
  const std::string endless = "churn 10000000000 8 3 g f\n";
  home.write("start.lab", start);
  home.write("endless.lab", "push_frame\n" + endless);
  TerminalSession session({"repl"}, home);
  session.expect_prompt();
  session.type("load ~/start.lab\n");
  for (const std::string& line : {endless, std::string("load ~/endless.lab\n")}) {
    session.expect_prompt();
    session.type(line);
    session.expect("Ctrl-C stops");
    session.type(ctrl_c);
    session.expect("error: interrupted");
    session.expect("The heap is back as it was");
  }
  for (const auto& [line, answer] :
       {std::pair{"save ~/saved.lab\n", "Saved "},
        {"push_frame\n", "\n1\r\n"},
        {"stats\n", "{objects: 1, bytes: 8, collections: 0, freed: 0}"}}) {
    session.expect_prompt();
    session.type(line);
    session.expect(answer);
  }
  BOOST_TEST(read_file(home.path("saved.lab")) == start);
}

BOOST_AUTO_TEST_SUITE_END()
