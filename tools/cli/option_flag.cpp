#include "option_flag.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json/parse.hpp>
#include <charconv>
#include <cstdint>

#include "failure.hpp"
#include "operation_table.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

std::string no_such_object(std::string_view name) {
  return "there is no object \"" + printable(name) + '"';
}

}  // namespace

std::string flag_for(const json::value& option) {
  return "--" + boost::replace_all_copy(text_at(option, "name"), "_", "-");
}

std::string placeholder_for(const json::value& option) {
  const std::string type = text_at(option, "type");
  if (type == "integer") return "N";
  if (type == "choice") return "WORD";
  if (type == "object") return "OBJ";
  return type == "map" || type == "list" ? "JSON" : "TEXT";
}

json::value read_flag(const json::value& option, const std::string& flag, const std::string& text) {
  const auto require = [&](bool is_valid) {
    if (is_valid) return;
    throw Failure("heaplab: " + flag + " must be " + describe_values(option) + ", not \"" +
                  printable(text) + '"');
  };
  const std::string type = text_at(option, "type");
  if (type == "integer") {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    require(error == std::errc() && end == text.data() + text.size() &&
            number >= option.at("least").to_number<std::int64_t>() &&
            number <= option.at("most").to_number<std::int64_t>());
    return number;
  }
  if (type == "map" || type == "list" || type == "boolean") {
    boost::system::error_code error;
    json::value value = json::parse(text, error);
    if (!error) return value;
    throw Failure("heaplab: " + flag + " is not valid JSON\n  " + text_at(option, "summary"));
  }
  if (type == "choice") require(std::ranges::count(words_at(option, "choices"), text) != 0);
  if (!hl::find_invalid_utf8(text)) return json::string(text);
  throw Failure("heaplab: " +
                (type == "object" ? no_such_object(text) : flag + " is not UTF-8 text"));
}

Heap::Messages object_messages(const json::object& settings, std::string_view key) {
  if (!settings.contains(key)) return {};
  const std::string_view name = settings.at(key).as_string();
  return {{"unknown object", no_such_object(name)},
          {"object freed", '"' + printable(name) + "\" has been freed by then"}};
}

}  // namespace heaplab_cli
