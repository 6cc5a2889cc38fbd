#include "protocol/json_value.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>

namespace hl {

Value from_json(const boost::json::value& json) {
  if (json.is_array()) {
    Value::List items;
    for (const boost::json::value& item : json.get_array()) items.push_back(from_json(item));
    return items;
  }
  if (json.is_object()) {
    Value::Record members;
    for (const auto& member : json.get_object())
      members.emplace_back(member.key(), from_json(member.value()));
    return members;
  }
  if (json.is_string()) return std::string_view(json.get_string());
  if (json.is_int64() && json.get_int64() >= 0) return json.get_int64();
  if (json.is_double() && std::isinf(json.get_double())) return "(a number out of range)";
  return read_bare_word(boost::json::serialize(json));
}

std::optional<Value> read_json(std::string_view text) {
  boost::system::error_code status;
  const boost::json::value json = boost::json::parse(text, status);
  return status ? std::nullopt : std::optional(from_json(json));
}

}  // namespace hl
