#include "explain/report.hpp"
#include "formats/prose.hpp"

namespace hl {

namespace json = boost::json;

namespace {

std::string string_at(const json::value& facts, std::string_view key) {
  const json::value* found = facts.as_object().if_contains(key);
  return found != nullptr && found->is_string() ? std::string(found->get_string()) : "";
}

/// 0 if it is absent or null.
std::uint64_t number_at(const json::value& facts, std::string_view key) {
  const json::value* found = facts.as_object().if_contains(key);
  return found != nullptr && found->is_number() ? found->to_number<std::uint64_t>() : 0;
}

std::string amount(const json::value& facts) {
  return counted(number_at(facts, "objects"), "object") + ", " +
         in_bytes(number_at(facts, "bytes"));
}

/// A snapshot's objects have no ids in their descriptions, which would clutter paths.
std::string subject(const json::value& facts) {
  const bool imported = facts.as_object().contains("source_id");
  return string_at(facts, "description") + (imported ? " " + string_at(facts, "object") : "");
}

std::string path_text(const json::value& steps) {
  std::string line;
  for (const json::value& step : steps.as_array()) {
    const std::string via = string_at(step, "via");
    const std::string what = string_at(step, "description");
    line += (line.empty() ? "" : " -> ") + via;
    if (number_at(step, "times") != 0) line += ", " + grouped(number_at(step, "times")) + " times";
    line += via.empty() || what.empty() ? what : ": " + what;
  }
  return line;
}

/// The usual cure, for the leaks that Node programs usually have.
std::string advice(const json::value& suspect) {
  const std::string label = string_at(suspect, "label");
  const std::string piled = string_at(suspect.at("pile"), "label");
  const std::string path = path_text(suspect.at("path"));
  if (piled == "Timeout" || path.find("Timeout") != std::string::npos) {
    return "A timer keeps its callback, and all that it captured, until clearInterval or "
           "clearTimeout.";
  }
  if (path.find("._events") != std::string::npos) {
    return "A listener is kept until it is removed. Use off(), or once().";
  }
  if (piled == "Promise" || label == "Promise") {
    return "A promise that never settles keeps every reaction added to it.";
  }
  if (string_at(suspect, "shape") != "collection") return "";
  return "To keep the collection itself, remove entries when done with them, or cap their number.";
}

class Writer {
 public:
  std::string text;

  void heap(const json::object& facts) {
    line("The heap has " + amount(facts) + ".");
    const bool since = facts.contains("new_bytes");
    if (since)
      line(in_bytes(number_at(facts, "new_bytes")) +
           " of the program's data is new since the earlier snapshot.");
    const json::array& suspects = facts.at("suspects").as_array();
    const std::uint64_t more = number_at(facts, "more_suspects");
    if (suspects.empty() && more == 0) {
      line(since ? "No leak found: nothing has grown by much."
                 : "No leak found: nothing piles up.");
    }
    for (std::size_t at = 0; at < suspects.size(); ++at) suspect(at + 1, suspects[at]);
    if (more != 0) line("\n" + counted(more, "smaller suspect") + " not shown.");
    kept_by_collector(facts.at("kept_by_collector").as_array());
  }

  void object(const json::object& facts) {
    const std::string reason = string_at(facts, "reason");
    const std::string size =
        facts.contains("size") ? ", of " + in_bytes(number_at(facts, "size")) + "," : "";
    line(subject(facts) + size +
         (reason == "freed" ? " has been freed." : " is " + state(reason) + "."));
    if (const auto at = number_at(facts, "allocated_at"))
      item("Allocated", "on line " + std::to_string(at));
    if (facts.contains("unreachable_at")) {
      const auto at = number_at(facts, "unreachable_at");
      item("Unreachable", at != 0 ? "since line " + std::to_string(at)
                                  : "always: no root reached it after any line");
    }
    if (facts.contains("path")) item("Held by", path_text(facts.at("path")));
    if (facts.contains("freed_by")) item("Freed by", string_at(facts, "freed_by"));
    if (facts.contains("freed_at")) death(facts.at("freed_at"));
    if (reason != "reachable") return;
    item("Retains", amount(facts.at("retained")) + ", itself included");
    remedy(facts);
  }

 private:
  static constexpr std::size_t heading_width = 13;

  void line(const std::string& words) { text += words + "\n"; }
  void item(std::string heading, const std::string& words) {
    heading.resize(heading_width, ' ');
    line("  " + heading + words);
  }

  static std::string state(std::string_view reason) {
    if (reason == "finalizer") return "garbage that waits for a finalizer";
    if (reason == "old") return "old garbage";
    if (reason == "held by old") return "young garbage that a dead old object holds";
    return std::string(reason);
  }

  void death(const json::value& facts) {
    const std::string cause = string_at(facts, "cause");
    std::string words = "collection " + std::to_string(number_at(facts, "collection")) + ", a " +
                        string_at(facts, "kind");
    if (const auto at = number_at(facts, "line")) words += " on line " + std::to_string(at);
    if (cause == "pressure") words += ", run because an allocation did not fit";
    if (cause == "rate") words += ", run because of collect_every";
    item("Freed by", words);
  }

  static std::string headline(const json::value& facts) {
    const json::value& pile = facts.at("pile");
    const std::string what = counted(number_at(pile, "count"), string_at(pile, "noun"));
    const std::string shape = string_at(facts, "shape");
    if (shape == "large") return subject(facts) + " is very large";
    if (shape == "linked") return what + " are linked together, from " + subject(facts);
    if (facts.at("held_by_roots") == true)
      return what + " pile up on the roots, such as " + subject(facts);
    return what + " pile up in " + subject(facts);
  }

  void suspect(std::size_t number, const json::value& facts) {
    const json::value& pile = facts.at("pile");
    line("\nSuspect " + std::to_string(number) + ": " + headline(facts) + ".");
    item("Size", in_bytes(number_at(pile, "bytes")) + ", " + grouped(number_at(pile, "percent")) +
                     "% of the heap");
    item("Held by", path_text(facts.at("path")));
    if (const json::value* sample = facts.as_object().if_contains("sample")) {
      if (facts.as_object().contains("link")) item("Linked by", path_text(facts.at("link")));
      if (!sample->as_array().empty()) item("One holds", path_text(*sample));
      std::vector<std::string> kinds;
      for (const json::value& kind : facts.at("contents").as_array()) {
        kinds.push_back(counted(number_at(kind, "objects"), string_at(kind, "noun")) + " (" +
                        in_bytes(number_at(kind, "bytes")) + ")");
      }
      if (kinds.size() > 1) item("Made of", listed(kinds));
    }
    remedy(facts);
    const std::string cure = facts.as_object().contains("source_id") ? advice(facts) : "";
    if (!cure.empty()) item("Advice", cure);
  }

  void remedy(const json::value& facts) {
    const json::array& references = facts.at("clear").as_array();
    const std::uint64_t total = number_at(facts, "references_to_clear");
    if (total == 0) {
      const bool on_stack = string_at(facts.at("path").at(0), "via") == "a running function";
      return item("Clear",
                  on_stack
                      ? "a local variable of a running function; snapshots do not name those"
                      : "the runtime holds it, so no change to a few of your references would do");
    }
    if (total > 1) {
      item("Clear", (total == 2 ? "both" : "all " + grouped(total)) +
                        " of these, since each holds it without the rest:");
    }
    for (const json::value& reference : references) {
      const auto at = number_at(reference, "line");
      item(total == 1 ? "Clear" : "",
           (total == 1 ? "" : "- ") + string_at(reference, "description") +
               (at != 0 ? ", stored on line " + std::to_string(at) : ""));
    }
    if (total > references.size())
      item("", "- and " + grouped(total - references.size()) + " more");

    const json::value& frees = facts.at("frees");
    const std::uint64_t collections = number_at(frees, "collections");
    if (number_at(frees, "objects") == 0 && collections > 1) {
      return item("That frees", "nothing: a finalizer revives it");
    }
    const char* when = facts.at("after_return") == true ? ", once running code lets go too" : "";
    item("That frees",
         amount(frees) + when + " (checked on a copy of the heap" +
             (collections > 1 ? ", in " + counted(collections, "major") + " as finalizers run)"
                              : ")"));
  }

  void kept_by_collector(const json::array& groups) {
    if (!groups.empty())
      line("\nOnly the collector is keeping the rest, so there is nothing to fix:");
    for (const json::value& group : groups) {
      line("- " + amount(group) + " of " + state(string_at(group, "reason")) + ", such as " +
           subject(group.at("example")) + ".");
      if (group.as_object().contains("path")) item("Held by", path_text(group.at("path")));
      item("Freed by", string_at(group, "freed_by"));
    }
  }
};

}  // namespace

std::string report_text(const json::object& facts) {
  Writer writer;
  facts.contains("suspects") ? writer.heap(facts) : writer.object(facts);
  return std::move(writer.text);
}

}  // namespace hl
