#include "formats/prediction.hpp"

#include <algorithm>
#include <array>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <map>

#include "formats/text.hpp"

namespace hl {

namespace json = boost::json;

namespace {

bool is_all_blank(const Phrase& phrase) {
  return phrase.kind == Phrase::Kind::blank ||
         (!phrase.items.empty() && std::ranges::all_of(phrase.items, is_all_blank));
}

/// The lists inside results that the engine sorts by id.
bool names_a_set(std::string_view key) {
  constexpr std::array<std::string_view, 4> keys{"freed", "leaked", "lost", "floating"};
  return std::ranges::find(keys, key) != keys.end();
}

/// Reads a prediction in the light of the result, which tells whether `12` is a number or a label,
/// and whether `old` is a name or a word.
class Reader {
 public:
  explicit Reader(const Aliases& aliases) : aliases_(aliases) {}

  json::value read(const Phrase& phrase, const json::value& actual) {
    if (phrase.kind == Phrase::Kind::list) return read_list(phrase, actual);
    if (phrase.kind == Phrase::Kind::object) return read_object(phrase, actual);
    if (actual.is_string() && actual.get_string() == phrase.text) return actual;
    if (const Id id = aliases_.id_of(phrase.text)) return json::string(id_text(id));
    if (phrase.kind != Phrase::Kind::bare) return json::string(phrase.text);
    const std::string lower = lowercase(phrase.text);
    if (lower == "none") return nullptr;
    if (actual.is_string() && actual.get_string() == lower) return actual;
    const json::value literal = read_bare_word(lower);
    return literal.is_string() ? json::string(phrase.text) : literal;
  }

 private:
  json::value read_list(const Phrase& phrase, const json::value& actual) {
    const json::array none;
    const json::array& items = actual.is_array() ? actual.get_array() : none;
    // A range longer than this cannot be right, and is left as it was written.
    const std::size_t most = items.size() + 100;
    json::array list;
    for (const Phrase& item : phrase.items) {
      if (item.kind == Phrase::Kind::bare && add_range(list, item.text, most)) continue;
      list.push_back(read(item, list.size() < items.size() ? items[list.size()] : nothing_));
    }
    return list;
  }

  bool add_range(json::array& list, std::string_view word, std::size_t most) const {
    const std::size_t dots = word.find("..");
    if (dots == std::string_view::npos) return false;
    const Id first = aliases_.resolve(word.substr(0, dots));
    const Id last = aliases_.resolve(word.substr(dots + 2));
    if (first == 0 || last < first || list.size() + (last - first) > most) return false;
    for (Id id = first; id <= last; ++id) list.emplace_back(id_text(id));
    return true;
  }

  json::value read_object(const Phrase& phrase, const json::value& actual) {
    const json::object none;
    const json::object& members = actual.is_object() ? actual.get_object() : none;
    json::object object;
    for (const Phrase& member : phrase.items) {
      if (is_all_blank(member)) continue;
      const Id id = aliases_.id_of(member.key);
      const bool is_name =
          id != 0 && !members.contains(member.key) && members.contains(id_text(id));
      const std::string key = is_name ? id_text(id) : member.key;
      object[key] = read(member, members.contains(key) ? members.at(key) : nothing_);
    }
    return object;
  }

  const Aliases& aliases_;
  const json::value nothing_;
};

/// The same text for equal values, whatever the order of an object's keys.
std::string canonical(const json::value& value) {
  if (!value.is_object()) return json::serialize(value);
  std::map<std::string_view, std::string> members;
  for (const auto& [key, member] : value.get_object()) members[key] = canonical(member);
  std::string text;
  for (const auto& [key, member] : members) text.append(key).append(":").append(member);
  return text;
}

std::vector<std::string> as_set(const json::array& list) {
  std::vector<std::string> items;
  for (const json::value& item : list) items.push_back(canonical(item));
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return items;
}

bool matches(const json::value& expected, const json::value& actual, bool is_set) {
  if (expected.is_object() && actual.is_object()) {
    return std::ranges::all_of(expected.get_object(), [&](const json::key_value_pair& member) {
      // A field or variable that is absent reads as null.
      const json::value* found = actual.get_object().if_contains(member.key());
      return found != nullptr ? matches(member.value(), *found, names_a_set(member.key()))
                              : member.value().is_null();
    });
  }
  if (expected.is_array() && actual.is_array()) {
    if (is_set) return as_set(expected.get_array()) == as_set(actual.get_array());
    return std::ranges::equal(expected.get_array(), actual.get_array(),
                              [](auto& a, auto& b) { return matches(a, b, false); });
  }
  return expected == actual;
}

}  // namespace

json::value read_bare_word(std::string_view word) {
  boost::system::error_code status;
  json::value literal = json::parse(word, status);
  const bool infinite = literal.is_double() && !std::isfinite(literal.get_double());
  if (status || infinite || literal.is_structured() || literal.is_string()) {
    return json::string(word);
  }
  return literal;
}

json::value to_json(const Phrase& phrase) {
  if (phrase.kind == Phrase::Kind::list) {
    json::array list;
    for (const Phrase& item : phrase.items) list.push_back(to_json(item));
    return list;
  }
  if (phrase.kind == Phrase::Kind::object) {
    json::object object;
    for (const Phrase& member : phrase.items) object[member.key] = to_json(member);
    return object;
  }
  if (phrase.kind == Phrase::Kind::bare) return read_bare_word(phrase.text);
  return json::string(phrase.text);
}

bool has_blank(const Phrase& phrase) {
  return phrase.kind == Phrase::Kind::blank || std::ranges::any_of(phrase.items, has_blank);
}

std::optional<Verdict> judge(const Phrase& prediction, const json::value& result, Gives gives,
                             const Aliases& aliases) {
  if (is_all_blank(prediction)) return std::nullopt;
  json::value expected = Reader(aliases).read(prediction, result);
  const bool correct = matches(expected, result, gives == Gives::id_set || gives == Gives::set);
  return Verdict{std::move(expected), correct};
}

}  // namespace hl
