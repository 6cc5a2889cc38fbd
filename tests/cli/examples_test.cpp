#include <boost/test/unit_test.hpp>
#include <filesystem>

#include "command.hpp"

using namespace cli_test;

BOOST_AUTO_TEST_SUITE(examples)

BOOST_AUTO_TEST_CASE(every_example_makes_predictions_and_all_are_right) {
  int labs = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(HEAPLAB_EXAMPLES)) {
    if (file.path().extension() != ".lab") continue;
    ++labs;
    const Outcome outcome = run_heaplab({"run", file.path()});
    BOOST_TEST_CONTEXT(file.path() << '\n' << outcome.out << outcome.err) {
      BOOST_TEST(outcome.status == 0);
      BOOST_TEST(contains(outcome.out, "✓ right"));
      BOOST_TEST(!contains(outcome.out, "✗ wrong"));
    }
  }
  BOOST_TEST(labs > 0);
}

BOOST_AUTO_TEST_SUITE_END()
