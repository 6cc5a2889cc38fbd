// The REPL's undo, load and save.

#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>

#include "command.hpp"

using namespace cli_test;

namespace {

// Lines that each change something of another kind, some of them though they fail.
const std::vector<std::string> changing_lines{"alloc 8 as A",
                                              "set_global g A",
                                              "alloc 16 log as B",
                                              "set_field A next B",
                                              "push_frame",
                                              "set_local x B",
                                              "label A Cache",
                                              "set_value A n 8.0",
                                              "set_weak A w B",
                                              "set_ephemeron A B A",
                                              "get_field A next as C",
                                              "configure {promote_age: 1}",
                                              "minor",
                                              "limit 64",
                                              "chain 100 8",
                                              "alloc 0 as B",
                                              "pop_frame",
                                              "collect"};

// Lines that show the heap, and then its settings and depth by changing it.
constexpr const char* probe =
    "roots\ngen_stats\ninspect o1\nlive\npush_frame\nalloc 100\nalloc 1\nminor\ngen_stats\n";

// What the probe prints after `lines`, less the hints, whose line numbers may differ.
std::string state_after(const std::string& lines) {
  const std::string out = run_repl(lines + "steps off\n" + probe).out;
  std::string state = out.substr(out.rfind("Steps are off."));
  for (std::size_t at = 0; (at = state.find("Hint: ")) != std::string::npos;)
    state.erase(at, state.find('\n', at) - at);
  return state;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(repl_session)

BOOST_AUTO_TEST_CASE(undo_goes_back_one_change_at_a_time_past_lines_that_changed_nothing) {
  std::string session;
  std::vector<std::string> states;
  for (const std::string& line : changing_lines) {
    states.push_back(state_after(session));
    session += line + "\nstats\nalloc 0\ncolect\n# A comment\nexplain\n";
  }
  for (; !states.empty(); states.pop_back()) {
    session += "undo\n";
    BOOST_TEST(state_after(session) == states.back(), changing_lines[states.size() - 1]);
  }
  CHECK_ENDS_WITH(run_repl(session + "undo").out,
                  "Took back line 1: alloc 8 as A\nThere is nothing to undo.\n");
}

BOOST_AUTO_TEST_CASE(undo_restores_names) {
  const Outcome outcome = run_repl("alloc 8 as A\nalloc 8 as A\nundo\nlive\nundo\ngen A");
  CHECK_CONTAINS(outcome.out, "Took back line 2: alloc 8 as A\n[o1 (A)]\n");
  CHECK_CONTAINS(outcome.err, "<stdin>:6:5: unknown object \"A\"");
}

BOOST_AUTO_TEST_CASE(a_load_prints_as_run_does_and_is_undone_whole) {
  const Scratch scratch;
  const std::string lab = scratch.write("a.lab", "# A lab\nalloc 8 as A => o1\ngen o9\nalloc 8\n");
  BOOST_TEST(run_repl("load " + lab).out == run_heaplab({"run", lab}).out);
  CHECK_ENDS_WITH(run_repl("push_frame\nload " + lab + "\nundo\nlive\npush_frame").out,
                  "Took back line 2: load " + lab + "\n[]\n2\n");
}

BOOST_AUTO_TEST_CASE(a_load_takes_a_number_for_each_of_its_lines) {
  const Scratch scratch;
  const std::string lab = scratch.write("a.lab", "\nalloc 8 as A\n\n");
  const Outcome outcome = run_repl("stats\nload " + lab + "\ncollect\nexplain {object: A}\ncolect");
  CHECK_CONTAINS(outcome.out, "\n3  alloc 8 as A  => o1\n");
  CHECK_CONTAINS(outcome.out, "Allocated    on line 3");
  CHECK_CONTAINS(outcome.out, "a major on line 5");
  CHECK_CONTAINS(outcome.err, "<stdin>:5:1: ");
}

BOOST_AUTO_TEST_CASE(a_refused_load_changes_nothing) {
  const Scratch scratch;
  const std::string lab = scratch.write("typo.lab", "alloc 8 as A\ncolect\n");
  const Outcome outcome =
      run_repl("push_frame\nload " + lab + "\nload " + scratch.path("none.lab") +
               "\nload\nload -\nload \"a\ngen A\nlive\nundo");
  BOOST_TEST(outcome.out == "1\n[]\nTook back line 1: push_frame\n");
  for (const std::string& cause : Arguments{lab + ":2:1: ", "No such file", "Usage: load FILE",
                                            "same quote", "unknown object \"A\""})
    CHECK_CONTAINS(outcome.err, cause);
}

BOOST_AUTO_TEST_CASE(a_path_may_have_spaces_and_be_quoted_or_escaped) {
  const Scratch scratch;
  const std::string lab = scratch.write("Ada's Lab #2.lab", "push_frame");
  const std::string escaped =
      boost::replace_all_copy(boost::replace_all_copy(lab, " ", "\\ "), "'", "\\'");
  for (const std::string& typed :
       {lab, lab + " \t", '"' + lab + '"', escaped + ' ', lab + "  # a comment"})
    BOOST_TEST(run_repl("\uFEFFLoad " + typed + "\r\n").out == "1  push_frame  => 1\n", typed);
}

BOOST_AUTO_TEST_CASE(a_saved_lab_gives_the_same_heap) {
  const Scratch scratch;
  std::string session;
  for (const std::string& line : changing_lines)
    session += "alloc 4 as A\nundo\n" + line + "\ncolect\n";
  const std::string saved = scratch.path("saved.lab");
  CHECK_ENDS_WITH(run_repl(session + "save " + saved).out, "Saved " + saved + ".\n");
  BOOST_TEST(state_after("load " + saved + "\n") == state_after(session));
}

BOOST_AUTO_TEST_CASE(save_keeps_comments_and_predictions_and_joins_labs_of_any_form) {
  const Scratch scratch;
  const std::string text = scratch.write("a.lab", "\uFEFF# Loaded\r\n\r\nalloc 8 as B\rgen A");
  const std::string json = scratch.write("a.json", R"(// As text, the second would succeed.
    [["alloc", 8], ["set_field", "o1", 5, "o1"], ["nonsense"], ["set_value", "A", "my f", "3"]])");
  CHECK_ENDS_WITH(run_repl("alloc 8 as A => o1  # mine\nhelp\ndraw > -\nload " + text + "\nload " +
                           json + "\nsave -")
                      .out,
                  R"(
alloc 8 as A => o1  # mine
# Loaded

alloc 8 as B
gen A
alloc 8
# set_field o1 5 o1
# ["nonsense"]
set_value o1 "my f" "3"
)");
}

BOOST_AUTO_TEST_CASE(save_replaces_its_own_file_and_extends_a_loaded_one) {
  const Scratch scratch;
  const std::string own = scratch.path("own.lab");
  BOOST_TEST(run_repl("alloc 1\nalloc 2\nsave " + own + "\nundo\nsave " + own).err == "");
  BOOST_TEST(read_file(own) == "alloc 1\n");

  const std::string lab = scratch.write("a.lab", "\uFEFFalloc 1\r\n");
  const std::string save = "\nsave " + lab;
  const Outcome outcome = run_repl("load " + lab + "\nalloc 2" + save + "\nundo\nundo" + save);
  BOOST_TEST(read_file(lab) == "alloc 1\nalloc 2\n");
  CHECK_CONTAINS(outcome.err, "would overwrite " + lab);
}

BOOST_AUTO_TEST_CASE(save_destroys_no_other_work_unless_forced) {
  const Scratch scratch;
  const std::string other = scratch.write("other.lab", "alloc 1");
  const Outcome outcome = run_repl("alloc 16\nsave " + other + "\nsave " + scratch.path("a.pdf") +
                                   "\nsave " + scratch.path("no/a.lab") + "\nsave\nlive");
  BOOST_TEST(outcome.out == "o1\n[o1]\n");
  for (const char* cause : {"give --force", "not a .pdf file", "No such file", "Usage: save"})
    CHECK_CONTAINS(outcome.err, cause);
  BOOST_TEST(read_file(other) == "alloc 1");

  run_repl("alloc 2\nsave " + other + " --force");
  BOOST_TEST(read_file(other) == "alloc 2\n");
  run_repl("alloc 3\nsave --force '" + other + "'");
  BOOST_TEST(read_file(other) == "alloc 3\n");
}

BOOST_AUTO_TEST_SUITE_END()
