#include "operation_table.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/json/serialize.hpp>
#include <cstdint>
#include <map>

#include "heap.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

std::string spell_value(const json::value& value) {
  if (value == (std::int64_t{1} << 53) - 1) return "2^53 - 1";
  return value.is_string() ? std::string(value.get_string()) : json::serialize(value);
}

std::string list_options(const json::value& options, const std::string& indent) {
  std::string text;
  for (const json::value& option : options.as_array()) {
    text += indent + text_at(option, "name") + ": " + describe_option(option) + '\n';
    text += indent + "  " + text_at(option, "summary") + '\n';
    if (const json::value* items = option.as_object().if_contains("items"))
      text += list_options(*items, indent + "  ");
  }
  return text;
}

}  // namespace

const json::array& operation_table() {
  static const json::value table = Heap().call({"help"});
  return table.as_array();
}

const json::value* find_named(const json::array& list, std::string_view name) {
  const json::value* found = std::ranges::find_if(
      list, [&](const json::value& item) { return item.at("name").as_string() == name; });
  return found == list.end() ? nullptr : found;
}

std::vector<std::string> words_at(const json::value& declaration, std::string_view key) {
  std::vector<std::string> words;
  if (const json::value* list = declaration.as_object().if_contains(key)) {
    for (const json::value& word : list->as_array()) words.emplace_back(word.as_string());
  }
  return words;
}

bool suits_collector(const json::value& option, std::string_view collector) {
  const std::vector<std::string> collectors = words_at(option, "only_for");
  return collectors.empty() || std::ranges::count(collectors, collector) != 0;
}

std::string describe_values(const json::value& option) {
  const std::string type = text_at(option, "type");
  if (type == "choice") return "one of " + boost::join(words_at(option, "choices"), ", ");
  if (type == "integer") {
    return "a whole number from " + spell_value(option.at("least")) + " to " +
           spell_value(option.at("most"));
  }
  const std::map<std::string, std::string> phrases{{"boolean", "true or false"},
                                                   {"object", "an object's id or name"},
                                                   {"seed", "text or a whole number"},
                                                   {"map", "a JSON object"},
                                                   {"list", "a JSON list"}};
  return phrases.contains(type) ? phrases.at(type) : type;
}

std::string describe_option(const json::value& option) {
  std::string text = describe_values(option);
  if (option.at("nullable").as_bool()) text += ", or null";
  const json::value& fallback = option.at("default");
  if (!fallback.is_null() && fallback != "") text += "; default " + spell_value(fallback);
  const std::vector<std::string> collectors = words_at(option, "only_for");
  if (!collectors.empty()) text += "; only for " + boost::join(collectors, ", ");
  return text;
}

std::string overview_line(std::string_view usage, std::string_view summary) {
  constexpr std::size_t summary_column = 26;
  const bool fits = usage.size() + 2 <= summary_column;
  std::string line(usage);
  if (!fits) line += '\n';
  line.append(fits ? summary_column - usage.size() : summary_column, ' ');
  return line.append(summary) + '\n';
}

std::string describe_operation(const json::value& operation) {
  std::string text = text_at(operation, "usage") + "\n  " + text_at(operation, "summary") + '\n';
  for (const json::value& parameter : operation.at("parameters").as_array()) {
    const std::string kind = text_at(parameter, "kind");
    text += "  " + text_at(parameter, "name") + ':';
    if (kind == "options") {
      text += '\n' + list_options(operation.at("options"), "    ");
    } else if (kind == "choice") {
      text += " one of " + boost::join(words_at(parameter, "choices"), ", ") + '\n';
    } else {
      text += ' ' + kind + '\n';
    }
  }
  return text + "  => " + text_at(operation, "result") + '\n';
}

}  // namespace heaplab_cli
