// Values whose exact text matters, and so cannot be cases in cases/values.json.
#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <string>
#include <utility>

#include "conformance/handle.hpp"

namespace {

namespace json = boost::json;

struct OneField : hl::test::Handle {
  OneField() { exec(R"([["alloc", 8]])"); }

  json::value set(const std::string& value) {
    return result_of(R"(["set_value", "o1", "f", )" + value + "]");
  }

  // As the engine writes it: Boost.JSON does not read every double exactly.
  std::string written() {
    const std::string response = heaplab_exec_json(get(), R"([["get_value", "o1", "f"]])");
    return response.substr(1, response.size() - 2);
  }

  json::value last_entry(const std::string& lab) {
    return json::parse(heaplab_exec_lab(get(), lab.data(), lab.size())).as_array().back();
  }
};

BOOST_FIXTURE_TEST_SUITE(value_text, OneField)

BOOST_AUTO_TEST_CASE(an_integer_of_up_to_64_bits_comes_back_as_it_was) {
  for (const std::string integer :
       {"9007199254740993", "9223372036854775807", "9223372036854775808", "18446744073709551615",
        "-9223372036854775808"}) {
    BOOST_TEST(set(integer) == true);
    BOOST_TEST(written() == integer);
  }
}

BOOST_AUTO_TEST_CASE(any_other_number_comes_back_as_the_nearest_double) {
  for (const std::string number :
       {"8.0", "1e2", "0.1", "-0.0", "0.30000000000000004", "2.2250738585072014e-308",
        "1.7976931348623157e308", "9007199254740993.0000001", "123456789.123456789e-20",
        "18446744073709551616", "-9223372036854775809"}) {
    BOOST_TEST_CONTEXT(number) {
      BOOST_TEST(set(number) == true);
      BOOST_TEST(std::stod(written()) == std::stod(number));
      BOOST_TEST(json::parse(written()).is_double());
    }
  }
  set("8.0");
  BOOST_TEST(written() == "8.0");
}

BOOST_AUTO_TEST_CASE(a_number_too_large_for_a_double_is_invalid) {
  set("1");
  for (const std::string& number :
       {std::string("1e309"), std::string("-1e999"), std::string(400, '9')}) {
    BOOST_TEST(set(number) == "error: invalid value");
  }
  BOOST_TEST(written() == "1");
}

BOOST_AUTO_TEST_CASE(a_word_of_a_lab_is_a_string_unless_it_spells_a_number_or_a_boolean) {
  last_entry("alloc 8 as A");
  for (const auto& [word, value] : {std::pair("3", "3"),
                                    {"-3", "-3"},
                                    {"2.5", "2.5"},
                                    {"8.0", "8.0"},
                                    {"true", "true"},
                                    {"false", "false"},
                                    {"apple", R"("apple")"},
                                    {"3rd", R"("3rd")"},
                                    {"A", R"("A")"},
                                    {"o1", R"("o1")"},
                                    {R"("3")", R"("3")"},
                                    {R"("true")", R"("true")"},
                                    {R"("")", R"("")"},
                                    {R"("two words")", R"("two words")"}}) {
    BOOST_TEST_CONTEXT(word) {
      const std::string lab = std::string("set_value o1 f ") + word + "\nget_value o1 f => ";
      BOOST_TEST(last_entry(lab + word).at("correct") == true);
      BOOST_TEST(written() == value);
    }
  }
  BOOST_TEST(last_entry("set_value o1 f 3\nget_value o1 f => \"3\"").at("correct") == false);
  BOOST_TEST(last_entry("set_value o1 f \"3\"\nget_value o1 f => 3").at("correct") == false);
}

BOOST_AUTO_TEST_CASE(a_string_that_looks_like_an_error_gets_no_hint) {
  const json::value stored = last_entry("set_value o1 f \"error: unknown object\"\nget_value o1 f");
  const json::value failed = last_entry("get_value o9 f");
  BOOST_TEST(stored.at("result") == failed.at("result"));
  BOOST_TEST(!stored.as_object().contains("hint"));
  BOOST_TEST(failed.as_object().contains("hint"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
