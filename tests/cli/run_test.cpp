#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <string>

#include "command.hpp"
#include "terminal_session.hpp"

using namespace cli_test;

namespace {

constexpr std::string_view endless_lab =
    "alloc 8 => o1\nset_global g o1\nlimit 256\nchurn 10000000000 8 3 g f => null\nstats\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(run)

BOOST_AUTO_TEST_CASE(results_line_up_beside_operations) {
  const Outcome outcome =
      run_heaplab({"run", "-"}, "# A comment\npush_frame\n\nset_global 名 null\n");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.out ==
             "2  push_frame          => 1\n"
             "4  set_global 名 null  => true\n");
  BOOST_TEST(outcome.err.empty());
}

BOOST_AUTO_TEST_CASE(predictions_are_marked_and_tallied) {
  const Outcome outcome =
      run_heaplab({"run", "-"}, "push_frame => 1\npush_frame => 7\npush_frame => ?\n");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.out ==
             "1  push_frame  => 1   ✓ right\n"
             "2  push_frame  => 2   ✗ wrong: predicted 7\n"
             "3  push_frame  => 3   (was left blank)\n"
             "\n"
             "Predictions: 1 of 2 right. The wrong one is on line 2.\n");
}

BOOST_AUTO_TEST_CASE(a_failed_line_has_its_hint_beside_it) {
  const std::string lab = "alloc 8 as A\nset_field A A\n";
  for (const Outcome& outcome :
       {run_heaplab({"run", "-"}, lab), run_heaplab({"run", "--steps", "-"}, lab)}) {
    CHECK_CONTAINS(outcome.out, "=> error: invalid arguments   Hint: ");
    CHECK_CONTAINS(outcome.out, "set_field object field value");
  }
  BOOST_TEST(run_heaplab({"run", "--json", "-"}, lab).out ==
             "[\"o1\",\"error: invalid arguments\"]\n");
}

BOOST_AUTO_TEST_CASE(on_a_terminal_the_hint_goes_underneath) {
  const Scratch scratch;
  TerminalSession session({"run", scratch.write("a.lab", "pop_frame\n")}, scratch);
  BOOST_TEST(session.finish() == 0);
  CHECK_CONTAINS(session.screen(), "=> error: no frame\r\n        Hint: ");
}

BOOST_AUTO_TEST_CASE(a_stored_string_is_no_error) {
  const Outcome outcome = run_heaplab({"run", "-"}, R"(alloc 8
set_value o1 f "error: interrupted"
get_value o1 f => "error: interrupted"
push_frame)");
  BOOST_TEST(!contains(outcome.out, "Hint"));
  CHECK_ENDS_WITH(outcome.out, "=> 1\n\nPredictions: 1 of 1 right.\n");
}

BOOST_AUTO_TEST_CASE(record_in_a_lab_leaves_steps_on) {
  for (const std::string first : {"record true", "record false"})
    CHECK_CONTAINS(run_heaplab({"run", "--steps", "-"}, first + "\nalloc 8").out, "Allocate o1");
}

BOOST_AUTO_TEST_CASE(json_prints_only_the_results_of_either_form) {
  const std::string results = "[\"o1\",[\"o1\"],\"error: object freed\"]\n";
  for (const char* lab :
       {"alloc 16 as A\ncollect => []\ngen A", R"([["alloc", 16], ["collect"], ["gen", "o1"]])"}) {
    const Scratch scratch;
    const Outcome outcome = run_heaplab({"run", "--json", scratch.write("a.lab", lab)});
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == results);
  }
  BOOST_TEST(run_heaplab({"run", "--json", "-"}, "").out == "[]\n");
}

BOOST_AUTO_TEST_CASE(long_id_lists_are_ranges_except_in_json) {
  const std::string lab = "chain 100000 8\ncollect\n";
  const std::string transcript = run_heaplab({"run", "-"}, lab).out;
  CHECK_CONTAINS(transcript, "o100000");
  BOOST_TEST(transcript.size() < 200U);
  BOOST_TEST(std::ranges::count(run_heaplab({"run", "--json", "-"}, lab).out, 'o') == 100001);
}

BOOST_AUTO_TEST_CASE(a_long_lab_prints_every_line) {
  std::string lab;
  for (int line = 0; line < 2500; ++line) lab += "push_frame\n";
  const std::string transcript = run_heaplab({"run", "-"}, lab).out;
  BOOST_TEST(std::ranges::count(transcript, '\n') == 2500);
  BOOST_TEST(transcript.ends_with("\n2500  push_frame  => 2500\n"));
}

BOOST_AUTO_TEST_CASE(a_mistyped_word_is_located_and_nothing_is_printed) {
  const Scratch scratch;
  const std::string lab = scratch.write("typo.lab", "alloc 8\r\n\tcolect\r\n");
  for (const Outcome& outcome : {run_heaplab({"run", lab}), run_heaplab({"run", "--json", lab})}) {
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(outcome.out.empty());
    BOOST_TEST(outcome.err.starts_with(lab + ":2:2: "), outcome.err);
    CHECK_CONTAINS(outcome.err, "collect");
    BOOST_TEST(outcome.err.ends_with("\n   colect\n   ^\n"), outcome.err);
  }
}

BOOST_AUTO_TEST_CASE(a_mistake_is_shown_alike_whatever_ends_the_lines) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"alloc 8||set_global é o1|stats => [|live", "<stdin>:4:11: "},
      {"[|[\"stats\"],|| [\"é\", !],|[\"live\"]]|", "<stdin>:4:8: "},
      {"stats||# é|live \xff|live", "<stdin>:4:6: "}};
  for (const auto& [lab, position] : cases) {
    const auto complaint = [text = std::string(lab)](const std::string& mark,
                                                     const char* line_end) {
      return run_heaplab({"run", "-"}, mark + boost::replace_all_copy(text, "|", line_end)).err;
    };
    const std::string expected = complaint("", "\n");
    BOOST_TEST(expected.starts_with(position), expected);
    BOOST_TEST(expected.ends_with("^\n"), expected);
    for (const char* mark : {"", "\uFEFF"}) {
      for (const char* line_end : {"\n", "\r\n", "\r"})
        BOOST_TEST(complaint(mark, line_end) == expected);
    }
  }
  const Outcome mixed = run_heaplab({"run", "-"}, "stats\n\rlive\r\r\ncolect\rstats\n");
  BOOST_TEST(mixed.err.starts_with("<stdin>:5:1: "), mixed.err);
  BOOST_TEST(mixed.err.ends_with("\n  colect\n  ^\n"), mixed.err);
}

BOOST_AUTO_TEST_CASE(the_caret_allows_for_wide_characters_and_a_byte_order_mark) {
  const Outcome outcome = run_heaplab({"run", "-"}, "\xEF\xBB\xBF[[\"名\", !]]");
  CHECK_CONTAINS(outcome.err, "<stdin>:1:8: ");
  CHECK_CONTAINS(outcome.err, "\n  [[\"名\", !]]\n          ^\n");
}

BOOST_AUTO_TEST_CASE(a_very_long_line_is_shown_only_around_the_fault) {
  const std::string padding(100000, ' ');
  const Outcome outcome = run_heaplab({"run", "-"}, "[" + padding + "!" + padding + "]");
  CHECK_CONTAINS(outcome.err, "<stdin>:1:100002: ");
  CHECK_CONTAINS(outcome.err, "\n  ..." + std::string(50, ' ') + "! ");
  CHECK_CONTAINS(outcome.err, "...\n" + std::string(55, ' ') + "^\n");
  BOOST_TEST(outcome.err.size() < 500U);
}

BOOST_AUTO_TEST_CASE(control_characters_never_reach_the_terminal) {
  const Scratch scratch;
  const std::string lab = "alloc 8\nset_global \"\\u001b[2J\xC2\x9B\" o1\nroots => \"\xC2\x9B\"\n";
  for (const Outcome& outcome :
       {run_heaplab({"run", "-"}, lab), run_heaplab({"run", "--json", "-"}, lab),
        run_heaplab({"run", scratch.write("\x1b[2J.lab", "\x1b[2J \x9B\n")}),
        run_heaplab({"run", scratch.path("missing\x1b[2J")})}) {
    const std::string shown = outcome.out + outcome.err;
    CHECK_CONTAINS(shown, "\\u001b[2J");
    BOOST_TEST(shown.find_first_of("\x1b\x9B") == std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(unreadable_files_exit_2_with_the_cause) {
  const Scratch scratch;
  const std::string huge = scratch.write("huge.lab", "");
  std::filesystem::resize_file(huge, (std::uintmax_t{1} << 30) + 1);
  for (const auto& [path, cause] : {std::pair{scratch.path("missing.lab"), "No such file"},
                                    {scratch.path(), "directory"},
                                    {huge, "1 GiB"}}) {
    const Outcome outcome = run_heaplab({"run", path});
    BOOST_TEST(outcome.status == 2);
    CHECK_CONTAINS(outcome.err, path);
    CHECK_CONTAINS(outcome.err, cause);
  }
}

#ifdef __linux__
BOOST_AUTO_TEST_CASE(a_full_disk_is_reported) {
  const Outcome outcome = run_heaplab({"run", "-"}, "stats\n", "/dev/full");
  BOOST_TEST(outcome.status == 2);
  CHECK_CONTAINS(outcome.err, "cannot write the output: No space left");
}
#endif

BOOST_AUTO_TEST_CASE(quick_work_on_a_terminal_has_colour_and_no_bar) {
  const Scratch scratch;
  TerminalSession session({"run", scratch.write("quick.lab", "push_frame => 1\n")}, scratch);
  BOOST_TEST(session.finish() == 0);
  CHECK_CONTAINS(session.screen(), "\x1b[32m✓ right");
  BOOST_TEST(!contains(session.screen(), "Ctrl-C"));
}

BOOST_AUTO_TEST_CASE(ctrl_c_erases_the_bar_and_prints_what_ran) {
  const Scratch scratch;
  TerminalSession session({"run", scratch.write("endless.lab", endless_lab)}, scratch);
  session.expect("Ctrl-C stops");
  session.type(ctrl_c);
  session.expect("\r\x1b[K1  alloc 8");
  session.expect("=> error: interrupted\r\n");
  session.expect("Predictions: 1 of 1 right.");
  BOOST_TEST(session.finish() == 130);
  BOOST_TEST(!contains(session.screen(), "stats"));
}

BOOST_AUTO_TEST_CASE(ctrl_c_leaves_json_with_a_result_for_every_operation) {
  const Scratch scratch;
  TerminalSession session({"run", "--json", scratch.write("endless.lab", endless_lab)}, scratch);
  session.expect("Ctrl-C stops");
  session.type(ctrl_c);
  BOOST_TEST(session.finish() == 130);
  CHECK_CONTAINS(session.screen(), R"(["o1",true,true,"error: interrupted","error: interrupted"])");
}

BOOST_AUTO_TEST_SUITE_END()
