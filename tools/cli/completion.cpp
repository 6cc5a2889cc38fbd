#include "completion.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>

#include "operation_table.hpp"
#include "repl_commands.hpp"
#include "typed_line.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

using Strings = std::vector<std::string>;

template <class Range>
Strings each_followed_by(const Range& words, std::string_view suffix) {
  Strings followed;
  for (const auto& word : words) followed.push_back(std::string(word).append(suffix));
  return followed;
}

Strings operations_and_commands() {
  Strings words;
  for (const json::value& operation : operation_table())
    words.push_back(text_at(operation, "name"));
  for (const ReplCommand& command : repl_commands) {
    if (find_operation(command.name) == nullptr) words.emplace_back(command.name);
  }
  return each_followed_by(words, " ");
}

LineEditor::Candidates file_names(std::string_view argument) {
  // The closing quote has not been typed yet. The x keeps a final space in the name.
  const bool is_quoted = argument.starts_with('"') || argument.starts_with('\'');
  std::string path = read_file_argument(std::string(argument.substr(is_quoted ? 1 : 0)) + 'x').path;
  if (path.empty()) return {};
  path.pop_back();
  const std::size_t name_start = path.rfind('/') + 1;

  LineEditor::Candidates files{.stem = path.substr(name_start), .words = {}};
  std::error_code unreadable;
  const std::string folder = name_start == 0 ? "." : path.substr(0, name_start);
  for (const auto& file : std::filesystem::directory_iterator(folder, unreadable)) {
    const std::string name = file.path().filename();
    if (name.starts_with('.') && files.stem.empty()) continue;
    files.words.push_back(file.is_directory(unreadable) ? name + '/' : name);
  }
  return files;
}

// `inside` is what has been typed after the { of the operation's options.
Strings within_options(const json::value& operation, std::string_view collector,
                       std::string_view inside, const Session& session) {
  const auto count = [&](char character) { return std::ranges::count(inside, character); };
  const bool is_nested = count('{') + count('[') > count('}') + count(']');
  if (is_nested) return each_followed_by(session.names(), "");

  const json::array& options = operation.at("options").as_array();
  const std::string_view member = inside.substr(inside.rfind(',') + 1);
  const std::size_t colon = member.find(':');
  if (colon == std::string_view::npos) {
    Strings keys;
    for (const json::value& option : options) {
      if (suits_collector(option, collector)) keys.push_back(text_at(option, "name") + ": ");
    }
    return keys;
  }
  const json::value* option =
      find_named(options, boost::trim_copy(std::string(member.substr(0, colon))));
  if (option == nullptr) return {};
  if (option->at("type") == "boolean") return {"true", "false"};
  if (option->at("type") == "object") return each_followed_by(session.names(), "");
  return words_at(*option, "choices");
}

Strings words_after(std::string_view preceding, const Session& session) {
  const Strings words = words_of(preceding);
  if (words.empty() || words == Strings{"help"}) return operations_and_commands();
  if (words == Strings{"steps"}) return {"on", "off"};

  const json::value* operation = find_operation(words.front());
  if (operation != nullptr && preceding.find("=>") == std::string_view::npos) {
    if (const std::size_t brace = preceding.find('{'); brace != std::string_view::npos) {
      const std::string collector = words.size() > 1 ? words[1] : "";
      return within_options(*operation, collector, preceding.substr(brace + 1), session);
    }
    if (const json::value* parameter =
            operation->at("parameters").as_array().if_contains(words.size() - 1)) {
      const json::value& kind = parameter->at("kind");
      if (kind == "choice") return each_followed_by(words_at(*parameter, "choices"), " ");
      if (kind == "flag") return {"true ", "false "};
      if (kind == "options") return {"{"};
    }
  }
  return each_followed_by(session.names(), " ");
}

}  // namespace

LineEditor::Candidates completions(std::string_view typed, const Session& session) {
  const std::size_t start = typed.find_last_of(" \t[{,:") + 1;
  const Strings words = words_of(typed.substr(0, start));
  const std::string first = words.empty() ? "" : words.front();
  if (first == "load" || first == "save") return file_names(after_first_word(typed));
  return {std::string(typed.substr(start)), words_after(typed.substr(0, start), session)};
}

}  // namespace heaplab_cli
