#include <heaplab/heaplab.h>

#include <boost/test/unit_test.hpp>

#include "command.hpp"

using namespace cli_test;

BOOST_AUTO_TEST_SUITE(usage)

BOOST_AUTO_TEST_CASE(version_is_the_librarys) {
  const Outcome outcome = run_heaplab({"--version"});
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.out == "heaplab " HEAPLAB_VERSION "\n");
}

BOOST_AUTO_TEST_CASE(help_lists_subcommands_and_their_options) {
  const Outcome outcome = run_heaplab({"--help"});
  BOOST_TEST(outcome.status == 0);
  CHECK_CONTAINS(outcome.out, "repl");
  CHECK_CONTAINS(run_heaplab({"run", "--help"}).out, "--json");
}

BOOST_AUTO_TEST_CASE(wrong_arguments_show_the_usage_and_exit_2) {
  for (const Arguments& arguments :
       {Arguments{}, {"rnu\x1b"}, {"run"}, {"run", "-", "extra"}, {"repl", "--json"}}) {
    const Outcome outcome = run_heaplab(arguments);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(outcome.out.empty());
    CHECK_CONTAINS(outcome.err, "--help");
    BOOST_TEST(!contains(outcome.err, "\x1b"));
  }
}

BOOST_AUTO_TEST_SUITE_END()
