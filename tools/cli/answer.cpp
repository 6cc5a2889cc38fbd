#include "answer.hpp"

#include <array>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/parser.hpp>

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// An answer may echo a prediction nested as deeply as a lab allows, which is past the default.
json::parse_options answer_options() {
  json::parse_options options;
  options.max_depth = 128;
  return options;
}

}  // namespace

json::value parse_answer(std::string_view answer) {
  return json::parse(answer, json::make_shared_resource<json::monotonic_resource>(),
                     answer_options());
}

void for_each_entry(std::string_view answer, const EntryVisitor& visit) {
  std::array<unsigned char, 4096> buffer{};
  json::parser parser({}, answer_options());
  for (;;) {
    answer.remove_prefix(answer.find_first_of("{]"));
    if (answer.front() == ']') return;
    // Not one resource for all entries: after `release`, it would go on doubling its block size.
    json::monotonic_resource memory(buffer.data(), buffer.size());
    parser.reset(&memory);
    answer.remove_prefix(parser.write_some(answer));
    visit(parser.release().as_object());
  }
}

std::string operation_of(const Entry& entry) {
  const json::array* words = entry.at("operation").if_array();
  const bool is_named = words != nullptr && !words->empty() && words->front().is_string();
  return is_named ? std::string(words->front().get_string()) : "";
}

json::object options_of(const Entry& entry) {
  const json::object* options = entry.at("operation").as_array().back().if_object();
  return options != nullptr ? *options : json::object();
}

}  // namespace heaplab_cli
