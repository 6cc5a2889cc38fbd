// What depends on a request's exact text, and so cannot be a case in cases/*.json.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <string>
#include <vector>

#include "conformance/handle.hpp"

namespace {

namespace json = boost::json;
using hl::test::Handle;
using hl::test::is_refusal;

// A request that allocates, and then nests `depth` arrays, its own included.
std::string nested_request(std::size_t depth) {
  return R"([["alloc",8],)" + std::string(depth - 1, '[') + std::string(depth, ']');
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(request_text, Handle)

BOOST_AUTO_TEST_CASE(white_space_is_free) {
  BOOST_TEST(exec("[]") == json::array());
  BOOST_TEST(exec(" \t\r\n[ [\n\"alloc\" ,\t8 ] ,[ \"live\" ]\r\n] \n") ==
             json::parse(R"(["o1", ["o1"]])"));
}

BOOST_AUTO_TEST_CASE(a_fraction_or_exponent_is_not_an_integer) {
  for (const std::string number : {"8.0", "1e2", "1E+2", "80e-1", "1e30", "-0", "-0.0"}) {
    BOOST_TEST_CONTEXT(number) {
      BOOST_TEST(result_of(R"(["alloc", )" + number + "]") == "error: invalid size");
      BOOST_TEST(result_of(R"(["chain", )" + number + ", 8]") == "error: invalid count");
      BOOST_TEST(result_of(R"(["limit", )" + number + "]") == "error: invalid limit");
      BOOST_TEST(result_of(R"(["configure", {"collect_every": )" + number + "}]") ==
                 "error: invalid setting");
    }
  }
}

BOOST_AUTO_TEST_CASE(an_integer_of_any_length_is_an_integer) {
  const std::vector<std::string> numbers = {"9223372036854775808",      "18446744073709551615",
                                            "18446744073709551616",     "18446744073709551624",
                                            "1" + std::string(30, '0'), std::string(400, '9')};
  for (const std::string& number : numbers) {
    BOOST_TEST_CONTEXT(number) {
      BOOST_TEST(result_of(R"(["alloc", )" + number + "]") == "error: too large");
      BOOST_TEST(result_of(R"(["chain", )" + number + ", 8]") == "error: too large");
      BOOST_TEST(result_of(R"(["limit", )" + number + "]") == "error: too large");
      BOOST_TEST(result_of(R"(["alloc", -)" + number + "]") == "error: invalid size");
      BOOST_TEST(result_of(R"(["alloc", )" + number + ".0]") == "error: invalid size");
      BOOST_TEST(result_of(R"(["configure", {"collect_every": )" + number + "}]") ==
                 "error: invalid setting");
    }
  }
}

BOOST_AUTO_TEST_CASE(an_escape_means_the_character_it_stands_for) {
  BOOST_TEST(exec(R"([["\u0061lloc", 8, "l\u006fg"],
                      ["set_field", "\u006f1", "\u00e9\/", "o\u0031"], ["get_field", "o1", "é/"],
                      ["set_global", "\ud83d\ude00", "o1"], ["get_global", "😀"],
                      ["configure", {"promote\u005fage": 1}]])") ==
             json::parse(R"(["o1", true, "o1", true, "o1", true])"));
}

BOOST_AUTO_TEST_CASE(names_come_back_escaped) {
  const std::string name = R"("a\u0000\"\\\b\f\n\r\t\u001f")";
  exec(R"([["alloc", 8], ["set_global", )" + name + R"(, "o1"], ["label", "o1", )" + name + "]]");
  BOOST_TEST(result_of(R"(["roots"])").at("globals") == json::parse("{" + name + R"(: "o1"})"));
  BOOST_TEST(result_of(R"(["inspect", "o1"])").at("label") == json::parse(name));
  BOOST_TEST(result_of(R"(["get_global", "a"])").is_null());
}

BOOST_AUTO_TEST_CASE(a_malformed_request_runs_nothing) {
  const std::string valid_start = R"([["alloc", 8], ["collect"])";
  for (const std::string rest : {"",
                                 ",",
                                 ",]",
                                 "]]",
                                 "] []",
                                 "}",
                                 " [\"live\"]]",
                                 ", [\"live\",]]",
                                 ", [live]]",
                                 ", ['live']]",
                                 ", [\"live]]",
                                 ", /* note */ [\"live\"]]",
                                 ", 08]",
                                 ", +8]",
                                 ", 8.]",
                                 ", .8]",
                                 ", 1e]",
                                 ", -]",
                                 ", NaN]",
                                 ", tru]",
                                 ", {\"a\"}]",
                                 ", {1: 2}]",
                                 ", {\"a\": 1,}]",
                                 R"(, "\x"])",
                                 R"(, "\u12"])",
                                 R"(, "\ud83d"])",
                                 ", \"a\nb\"]",
                                 ", \"\xff\"]",
                                 ", \"\xc3\"]",
                                 ", \"\xc0\xaf\"]",
                                 ", \"\xed\xa0\x80\"]"}) {
    BOOST_TEST_INFO(valid_start << rest);
    BOOST_TEST(is_refusal(exec(valid_start + rest)));
  }
  BOOST_TEST(stat("collections") == 0);
  BOOST_TEST(result_of(R"(["alloc", 8])") == "o1");
}

BOOST_AUTO_TEST_CASE(every_truncation_of_a_request_is_refused) {
  const std::string request =
      R"([["alloc", 16, null], ["label", "o1", "é\u00e9\n"], ["configure", {"a": [true, -1.5e3]}]])";
  for (std::size_t length = 0; length < request.size(); ++length) {
    BOOST_TEST_INFO("length " << length);
    BOOST_TEST(is_refusal(exec(request.substr(0, length))));
  }
  BOOST_TEST(exec(request) == json::parse(R"(["o1", true, "error: invalid setting"])"));
}

BOOST_AUTO_TEST_CASE(a_request_is_an_array) {
  for (const char* request : {" ", "null", "8", R"("stats")", R"({"alloc": 8})", "alloc 8"}) {
    BOOST_TEST_INFO(request);
    BOOST_TEST(is_refusal(exec(request)));
  }
  BOOST_TEST(stat("objects") == 0);
}

BOOST_AUTO_TEST_CASE(a_refusal_points_at_the_fault) {
  const auto position_in = [&](const std::string& request) {
    const json::value refusal = exec(request);
    return json::serialize(refusal.at("line")) + ":" + json::serialize(refusal.at("column"));
  };
  BOOST_TEST(position_in("?") == "1:1");
  BOOST_TEST(position_in(R"([["alloc" 8]])") == "1:11");
  BOOST_TEST(position_in("[\n  [\"alloc\", 8],\n  [\"alloc\", ?]\n]") == "3:13");
  BOOST_TEST(position_in("[\r\n[\"alloc\", 8],\r\n?]") == "3:1");
  BOOST_TEST(position_in("[[\"alloc\", 8]]\n  more") == "2:3");
  BOOST_TEST(position_in("[[\"alloc\", 8],\n[") == "2:2");
  BOOST_TEST(position_in(nested_request(65)) == "1:77");
}

BOOST_AUTO_TEST_CASE(nesting_stops_at_64) {
  BOOST_TEST(is_refusal(exec(nested_request(65))));
  BOOST_TEST(is_refusal(exec(nested_request(1'000'000))));
  BOOST_TEST(exec(nested_request(64)) == json::parse(R"(["o1", "error: invalid arguments"])"));
}

BOOST_AUTO_TEST_SUITE_END()
