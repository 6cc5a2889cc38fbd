#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "command.hpp"

using namespace cli_test;

BOOST_AUTO_TEST_SUITE(flags)

BOOST_AUTO_TEST_CASE(each_option_in_the_table_is_a_flag_with_its_help) {
  const boost::json::value answer =
      boost::json::parse(run_heaplab({"run", "--json", "-"}, "help").out);
  const Arguments subcommands{"explain", "simulate", "compare", "draw", "plot", "quiz"};
  int checked = 0;
  for (const boost::json::value& operation : answer.at(0).as_array()) {
    const std::string name(operation.at("name").as_string());
    if (std::ranges::count(subcommands, name) == 0) continue;
    const std::string help = run_heaplab({name, "--help"}).out;
    for (const boost::json::value& option : operation.at("options").as_array()) {
      std::string flag = "--" + std::string(option.at("name").as_string());
      if (flag == "--table") continue;
      std::ranges::replace(flag, '_', '-');
      CHECK_CONTAINS(help, flag + ' ');
      CHECK_CONTAINS(help, option.at("summary").as_string().c_str());
      ++checked;
    }
  }
  BOOST_TEST(checked >= 19);
}

BOOST_AUTO_TEST_CASE(help_gives_ranges_defaults_and_collectors) {
  CHECK_CONTAINS(run_heaplab({"grade", "--help"}).out, "(a whole number from 1 to 4; default 4)");
  CHECK_CONTAINS(run_heaplab({"simulate", "--help"}).out,
                 "(one of dijkstra, steele, yuasa, none; default dijkstra; only for incremental)");
}

BOOST_AUTO_TEST_CASE(a_bad_value_is_told_what_the_flag_takes) {
  const std::vector<std::pair<Arguments, const char*>> cases{
      {{"draw", "-", "--most", "0"}, "--most must be a whole number from 1 to 1000, not \"0\""},
      {{"draw", "-", "--most", "1001"}, "--most must be a whole number from 1 to 1000"},
      {{"draw", "-", "--line", ""}, "--line must be a whole number from 0"},
      {{"explain", "-", "--suspects", "99999999999999999999"}, "from 0 to 100"},
      {{"plot", "-", "--format", "png"}, "--format must be one of svg, csv, points"},
      {{"quiz"}, "--topic must be one of reachability, "},
      {{"quiz", "--topic", "frames", "--seed", "\xc3"}, "--seed is not UTF-8"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run_heaplab(arguments);
    BOOST_TEST(outcome.status == 2);
    CHECK_CONTAINS(outcome.err, message);
  }
}

BOOST_AUTO_TEST_CASE(an_empty_object_is_as_if_left_out) {
  BOOST_TEST(run_heaplab({"draw", "-", "--highlight", ""}, "alloc 8").out ==
             run_heaplab({"draw", "-"}, "alloc 8").out);
}

BOOST_AUTO_TEST_CASE(plot_gives_its_points_as_json) {
  const std::string points = run_heaplab({"plot", "-", "--format", "points"}, "alloc 8").out;
  BOOST_TEST(boost::json::parse(points).as_array().back().at("young_bytes") == 8);
}

BOOST_AUTO_TEST_SUITE_END()
