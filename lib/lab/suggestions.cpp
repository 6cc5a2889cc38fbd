#include "lab/suggestions.hpp"

#include <boost/algorithm/string/trim.hpp>

#include "support/text.hpp"

namespace hl {
namespace {

// clang-format off
/// HeapLab's word, and then others for the same thing.
constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"alloc", " new malloc create make object "},
    {"collect", " gc major major_gc full_gc system.gc gc.collect collectgarbage mark sweep "},
    {"minor", " scavenge young_gc "},
    {"set_field", " set link store write point ref "},
    {"get_field", " get load read "},
    {"set_global", " root add_root global var let "},
    {"set_local", " local "},
    {"set_weak", " weak weakref weakreference weakref.ref "},
    {"set_ephemeron", " ephemeron weakmap weak_map weakhashmap put "},
    {"push_frame", " push call enter "},
    {"pop_frame", " pop return leave "},
    {"inspect", " print show dump "},
    {"live", " heap list ls objects "},
    {"copying", " cheney semispace semi-space two-space stop-and-copy copy "},
    {"compacting", " mark-compact compact sliding lisp2 "},
    {"counting", " rc refcount refcounting reference-counting "},
    {"incremental", " tricolor tricolour tri-color tri-colour "},
    {"mark-sweep", " mark-and-sweep sweep "},
    {"breadth", " bfs cheney "},
    {"depth", " dfs recursive "},
});
// clang-format on

constexpr std::string_view ways_to_free =
    " free delete del release dealloc deallocate destroy dispose drop remove unlink clear ";

bool is_among(std::string_view word, std::string_view words) {
  return words.find(" " + lowercase(word.substr(0, word.find('('))) + " ") !=
         std::string_view::npos;
}

std::string trimmed(std::string_view text) {
  return abbreviated(boost::trim_copy_if(std::string(text),
                                         [](char c) { return c == ' ' || c == '\t' || c == ';'; }));
}

/// "A.next" as the two words that an operation takes.
std::string as_arguments(std::string target) {
  for (const std::string_view separator : {".", "->"}) {
    if (const auto at = target.find(separator); at != std::string::npos)
      return target.replace(at, separator.size(), " ");
  }
  return target;
}

/// The operation that an assignment in another language stands for.
std::string rewrite_assignment(const std::string& left, const std::string& right) {
  const std::string verb = lowercase(right.substr(0, right.find_first_of(" (")));
  const std::string target = as_arguments(left);
  const std::string source = as_arguments(right);
  const Value literal = read_bare_word(right);
  const bool is_value = right.starts_with('"') || !(literal.is_null() || literal.is<std::string>());
  const bool is_null = is_among(right, " none nil null nullptr ");
  if (target == left) {
    const std::string name = left.substr(left.rfind(' ') + 1);  // past any "var"
    if (verb == "alloc" || verb == "new" || verb == "malloc") return "alloc SIZE as " + name;
    if (source != right && !is_value) return "get_field " + source + " as " + name;
    if (is_null) return "set_global GLOBAL null, or set_field OBJECT FIELD null, for what holds it";
    return "set_global " + name + " " + (is_value ? "OBJECT" : right);
  }
  if (is_value) return "set_value " + target + " " + right;
  if (source != right) return "copy_field " + source + " " + target;
  return "set_field " + target + " " + (is_null ? "null" : right);
}

}  // namespace

std::string suggestion(std::string_view typed, Words known) {
  const std::span rows(synonyms);
  const auto synonym = std::ranges::find_if(rows, [&](const auto& row) {
    return is_among(typed, row.second) && std::ranges::count(known, row.first) != 0;
  });
  const auto meant = synonym != rows.end() ? synonym->first : closest(typed, known);
  return meant ? "; did you mean " + in_quotes(*meant) + "?" : "";
}

std::string unknown_operation(std::string_view typed, std::string_view line, Words known) {
  const std::string unknown = "unknown operation " + in_quotes(typed);
  line = line.substr(0, std::min(line.find("=>"), line.find(" #")));
  if (const auto equals = line.find('='); equals != std::string_view::npos && equals != 0) {
    const std::string right = trimmed(line.substr(equals + 1));
    if (!right.empty())
      return unknown + "; a lab has no \"=\", so write: " +
             rewrite_assignment(trimmed(line.substr(0, equals)), right);
  }
  if (is_among(typed, ways_to_free)) {
    return unknown +
           "; only a collection frees objects: store null in what refers to it, with set_field or "
           "set_global, and then collect";
  }
  if (typed.ends_with(".lab") || typed.ends_with(".json"))
    return unknown + "; a file's name is not a lab, so give its text";
  const std::string meant = suggestion(typed, known);
  const std::string field = as_arguments(trimmed(typed));
  if (!meant.empty() || field == trimmed(typed)) return unknown + meant;
  if (typed.find('(') == std::string_view::npos)
    return unknown + "; to read a field, write: get_field " + field;
  return unknown +
         "; a lab has no methods: write an operation and then its arguments, as in set_field A "
         "next B";
}

}  // namespace hl
