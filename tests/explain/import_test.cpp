#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;

struct Tiny {
  json::value import(std::string_view bytes) {
    return json::parse(heap.session().import("v8", bytes));
  }

  std::string refusal(std::string_view bytes) {
    const json::value answer = import(bytes);
    BOOST_REQUIRE(heap.exec(json::array{"live"}) == json::array());
    return std::string(answer.at("message").as_string());
  }

  std::string text =
      (std::ostringstream() << std::ifstream(HEAPLAB_EXPLAIN_TESTS "/tiny-snapshot.json").rdbuf())
          .str();
  CheckedHeap heap;
};

BOOST_FIXTURE_TEST_SUITE(import, Tiny)

BOOST_AUTO_TEST_CASE(a_label_is_never_cut_inside_a_character) {
  import(text);
  for (const std::string label : {"(é", "(", "é)", "(éééééééééééééééééééééééé)"}) {
    heap.exec({"label", "o3", label});
    const json::value report = run_lab(heap.session(), "explain {object: o3}").at(0).at("result");
    BOOST_TEST(report.at("description").as_string().starts_with(label.substr(0, 3)), report);
  }
}

BOOST_AUTO_TEST_CASE(nodes_become_objects_and_edges_fields) {
  BOOST_TEST(import(text) == json::value({{"objects", 8}, {"bytes", 280}}));
  BOOST_TEST(heap.exec({"get_global", "(root)"}) == "o1");
  BOOST_TEST(heap.exec({"inspect", "o2"}) == json::parse(R"({
    "id": "o2", "size": 10, "label": "global", "gen": "old", "age": null, "finalizer": null,
    "finalized": false, "source_id": 3,
    "fields": {"a": "o3", "a#2": "o4", "a#3": "o5", "a#4": "o3", "[3]": "o4", "[3]#2": "o6",
               "\"\"": "o3", "café\n": "o3", "half \\udc00": "o3"}})"));
  const std::vector<std::string> labels{"(synthetic)", "global",    "(string)",
                                        "greet",       "(closure)", "(array)"};
  for (std::size_t at = 0; at < labels.size(); ++at) {
    BOOST_TEST(heap.exec({"inspect", id_text(at + 1)}).at("label").as_string() == labels[at]);
  }
  BOOST_TEST(heap.exec({"inspect", "o7"}).at("fields").as_object().size() == 1);
  BOOST_TEST(heap.exec(json::array{"collect"}) == json::array({"o7", "o8"}));
  BOOST_TEST(heap.exec({"alloc", 8}) == "o9");
  BOOST_TEST(contains(import(text).at("message").as_string(), "fresh"));
}

BOOST_AUTO_TEST_CASE(the_header_may_come_last_and_name_another_root) {
  const std::size_t tables = text.find("\"nodes\"");
  std::string header = text.substr(1, text.rfind("},", tables) - 1) + R"(, "root_index": 5})";
  BOOST_TEST(import("{" + text.substr(tables, text.rfind('}') - tables) + "," + header + "}")
                 .at("objects") == 8);
  BOOST_TEST(heap.exec({"get_global", "(root)"}) == "o2");
  BOOST_TEST(heap.exec({"get_field", "o2", "other"}) == "o7");
}

BOOST_AUTO_TEST_CASE(every_truncation_is_refused) {
  for (std::size_t length = 1; length < text.rfind('}'); ++length) {
    BOOST_TEST(contains(refusal(text.substr(0, length)), "stops early"), length);
  }
  BOOST_TEST(import(text).at("objects") == 8);
}

BOOST_AUTO_TEST_CASE(damage_is_named) {
  const std::vector<std::array<std::string, 3>> cases{
      {"\"node_count\": 8", "\"node_count\": 99999999999", "node_count"},
      {"\"edge_count\": 15", R"("edge_count": 15, "root_index": 40)", "root_index"},
      {"0, 0, 1, 0, 1,", "0, 0, 1, 0, 4000000000,", "edge counts"},
      {"0, 0, 1, 0, 1,", "9, 0, 1, 0, 1,", "node 0"},
      {"0, 0, 1, 0, 1,", "0, 0, 1, -5, 1,", "node 0"},
      {"0, 0, 1, 0, 1,", "0, 99, 1, 0, 1,", "name is out of range"},
      {"0, 0, 1, 0, 1,", "0, 0, 1, 9007199254740991, 1,", "add up"},
      {"0, 0, 1, 0, 1,", "[0, 0, 1, 0, 1],", "whole rows"},
      {"0, 0, 1, 0, 1,", "0, 0, 1, 0, 1, 0.5,", "whole rows"},
      {"3, 1, 5,", "3, 1, 6,", "edge 0"},
      {"3, 1, 5,", "3, 1, 40,", "leads to a node"},
      {"3, 1, 5,", "3, 77, 5,", "edge's name"},
      {"\"self_size\"", "\"size\"", "self_size"},
      {"\"edges\"", "\"nodes\"", "twice"},
      {"\"meta\"", "\"other\"", "not a V8"},
  };
  for (const auto& [from, to, cause] : cases) {
    const std::string message = refusal(boost::replace_first_copy(text, from, to));
    BOOST_TEST(contains(message, cause), message);
  }
  BOOST_TEST(contains(refusal(R"({"name": "package"})"), "not a V8"));
  BOOST_TEST(contains(refusal("\x1f\x8b\x08"), "compressed"));
}

BOOST_AUTO_TEST_CASE(quotas_apply) {
  heap.session().set_quota(R"({"objects": 7})");
  BOOST_TEST(contains(refusal(text), "quota"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
