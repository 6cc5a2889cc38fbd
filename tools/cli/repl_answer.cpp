#include "repl_answer.hpp"

#include "terminal.hpp"
#include "transcript.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// What the operation's command would print. Empty if it has no such text.
std::string report_of(const Entry& entry, Session& session) {
  if (has_failed(entry)) return {};
  const std::string operation = operation_of(entry);
  const json::value& result = entry.at("result");
  if (operation == "narrate") return narration(result, "");
  if (!result.is_object()) return {};
  for (const char* key : {"text", "dot", "svg", "csv", "sheet"}) {
    if (result.get_object().contains(key)) return text_at(result, key);
  }
  json::object options = options_of(entry);
  if (operation != "simulate" || options.contains("table")) return {};
  options["table"] = true;
  return text_at(session.heap().call({"simulate", entry.at("operation").at(1), options}), "text");
}

// Starts a line for each item of a list of objects, such as `events` and `leaks` give.
std::string with_an_item_a_line(std::string_view list) {
  std::string text;
  int depth = 0;
  for (const char character : list) {
    if (character == ' ' && depth == 0 && text.ends_with("},")) text += '\n';
    if (character == '{') ++depth;
    if (character == '}') --depth;
    text += character;
  }
  return text;
}

}  // namespace

std::string repl_answer(const Entry& entry, Session& session, bool on_terminal) {
  const bool colour = wants_colour();
  std::string text = report_of(entry, session);
  if (!text.empty()) {
    if (!text.ends_with('\n')) text += '\n';
    const std::string verdict = describe_verdict(entry, colour);
    return verdict.empty() ? text : text + verdict + '\n';
  }
  text = describe_outcome(entry, colour);
  if (on_terminal && entry.at("result").is_array()) text = with_an_item_a_line(text);
  text += describe_hint(entry, on_terminal, "  ") + '\n';
  if (const json::value* events = entry.if_contains("steps")) text += narration(*events, "  ");
  return text;
}

}  // namespace heaplab_cli
