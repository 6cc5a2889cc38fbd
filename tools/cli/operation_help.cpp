#include "operation_help.hpp"

#include <algorithm>

namespace heaplab_cli {
namespace {

namespace json = boost::json;

std::string text_of(const json::value& entry, std::string_view key) {
  return std::string(entry.at(key).as_string());
}

std::string usage(const json::value& operation) {
  std::string text = text_of(operation, "name");
  for (const json::value& parameter : operation.at("parameters").as_array()) {
    const std::string name = text_of(parameter, "name");
    text += parameter.at("optional").as_bool() ? " [" + name + "]" : " " + name;
  }
  return text;
}

}  // namespace

OperationHelp::OperationHelp(Heap& heap) : operations_(heap.call({"help"}).as_array()) {}

std::vector<std::string> OperationHelp::names() const {
  std::vector<std::string> names;
  for (const json::value& operation : operations_) names.push_back(text_of(operation, "name"));
  return names;
}

std::string OperationHelp::overview() const {
  constexpr std::size_t summary_column = 26;
  std::string text;
  for (const json::value& operation : operations_) {
    const std::string heading = usage(operation);
    const bool fits = heading.size() + 2 <= summary_column;
    text += fits ? heading : heading + '\n';
    text.append(fits ? summary_column - heading.size() : summary_column, ' ');
    text += text_of(operation, "summary") + '\n';
  }
  return text;
}

std::optional<std::string> OperationHelp::describe(std::string_view name) const {
  const auto* const operation = std::ranges::find(
      operations_, name, [](const json::value& entry) { return text_of(entry, "name"); });
  if (operation == operations_.end()) return std::nullopt;

  std::string text = usage(*operation) + "\n  " + text_of(*operation, "summary") + '\n';
  for (const json::value& parameter : operation->at("parameters").as_array()) {
    text += "  " + text_of(parameter, "name") + ": " + text_of(parameter, "kind") + '\n';
  }
  return text + "  => " + text_of(*operation, "result") + '\n';
}

}  // namespace heaplab_cli
