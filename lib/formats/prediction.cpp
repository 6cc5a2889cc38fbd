#include "formats/prediction.hpp"

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "formats/text.hpp"

namespace hl {

namespace json = boost::json;

namespace {

/// What a part of a result holds, which decides how a prediction of it is read.
enum class Part : std::uint8_t {
  whole,       // the result itself
  set,         // a list that the engine sorts by id
  references,  // a map from the names of fields or variables; in `frames`, a list of those
  per_object,  // a map from ids
  spelling,    // the name of a field or variable, exactly as it is written
  never_id,    // text or a number, where a word is not an object's name
  other,
};

Part part_under(std::string_view key) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
  };
  if (is_one_of({"freed", "leaked", "lost", "floating"})) return Part::set;
  if (is_one_of({"fields", "globals", "frames"})) return Part::references;
  if (is_one_of({"addresses", "before", "sizes", "counts"})) return Part::per_object;
  if (is_one_of({"field", "global", "local"})) return Part::spelling;
  if (is_one_of({"age", "finalizer", "frame", "label"})) return Part::never_id;
  return Part::other;
}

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

/// Whether `given` has the members of `set`, in any order, but for as many as it has blanks.
bool fills_set(const json::array& given, std::size_t blanks, const json::array& set) {
  if (given.size() + blanks < set.size()) return false;
  const std::vector<std::string> members = as_set(given);
  return members.size() + blanks == set.size() && std::ranges::includes(as_set(set), members);
}

/// Walks a prediction and its result together. The result tells how to read each word: whether `12`
/// is a number, a label or an object's name.
class Judge {
 public:
  explicit Judge(const Aliases& aliases) : aliases_(aliases) {}

  bool correct = true;
  std::optional<std::string> left_out;

  /// Gives the phrase as JSON, and notes any way in which it differs from `actual`.
  json::value compare(const Phrase& phrase, const json::value& actual, Part part) {
    if (phrase.kind == Phrase::Kind::list) return compare_list(phrase, actual, part);
    if (phrase.kind == Phrase::Kind::object) return compare_object(phrase, actual, part);
    json::value expected = read_word(phrase, actual, part);
    require(expected == actual);
    return expected;
  }

 private:
  void require(bool condition) { correct = correct && condition; }

  json::value read_word(const Phrase& word, const json::value& actual, Part part) const {
    if (part == Part::spelling) return json::string(word.text);
    const bool is_bare = word.kind == Phrase::Kind::bare;
    const std::string lower = is_bare ? lowercase(word.text) : word.text;
    const json::string* text = actual.if_string();
    if (text != nullptr && (*text == word.text || *text == lower)) return actual;

    const bool may_be_name = part != Part::never_id && !actual.is_number() && !actual.is_bool();
    if (const Id id = may_be_name ? aliases_.id_of(word.text) : 0) return json::string(id_text(id));
    if (!is_bare) return json::string(word.text);
    const json::value literal = lower == "none" ? json::value() : read_bare_word(lower);
    return literal.is_string() ? json::string(word.text) : literal;
  }

  json::array compare_list(const Phrase& phrase, const json::value& actual, Part part) {
    require(actual.is_array());
    const json::array none;
    const json::array& items = actual.is_array() ? actual.get_array() : none;
    // A range longer than this cannot be right, and is left as it was written.
    const std::size_t most = items.size() + 100;
    const auto item_at = [&](std::size_t at) -> const json::value& {
      return at < items.size() ? items[at] : nothing_;
    };

    // The items of a set come in any order, so one that differs from its opposite is no fault.
    Judge unheeded(aliases_);
    Judge& judge = part == Part::set ? unheeded : *this;
    json::array list;
    std::size_t blanks = 0;
    for (const Phrase& item : phrase.items) {
      std::size_t at = list.size();
      if (item.kind == Phrase::Kind::blank) {
        ++blanks;
      } else if (add_range(list, item, most)) {
        for (; at < list.size(); ++at) judge.require(list[at] == item_at(at + blanks));
      } else {
        const Part inner = part == Part::references ? part : Part::other;
        list.push_back(judge.compare(item, item_at(at + blanks), inner));
      }
    }
    require(part == Part::set ? fills_set(list, blanks, items)
                              : list.size() + blanks == items.size());
    return list;
  }

  bool add_range(json::array& list, const Phrase& item, std::size_t most) const {
    const std::string_view word = item.text;
    const std::size_t dots = word.find("..");
    if (item.kind != Phrase::Kind::bare || dots == std::string_view::npos) return false;
    const Id first = aliases_.resolve(word.substr(0, dots));
    const Id last = aliases_.resolve(word.substr(dots + 2));
    if (aliases_.is_declared(word) || first == 0 || last < first) return false;
    if (list.size() + (last - first) > most) return false;
    for (Id id = first; id <= last; ++id) list.emplace_back(id_text(id));
    return true;
  }

  json::object compare_object(const Phrase& phrase, const json::value& actual, Part part) {
    require(actual.is_object());
    const json::object none;
    const json::object& members = actual.is_object() ? actual.get_object() : none;

    json::object object;
    boost::unordered_flat_set<std::string> given;
    for (const Phrase& member : phrase.items) {
      const Id id = part == Part::per_object ? aliases_.resolve(member.key) : 0;
      const std::string key = id != 0 ? id_text(id) : member.key;
      given.insert(key);
      if (is_all_blank(member)) continue;
      // A field that is not set reads as null, as does the address of an object that has none.
      const json::value* found = members.if_contains(key);
      require(found != nullptr || part == Part::references || id != 0);
      object[key] = compare(member, found != nullptr ? *found : nothing_,
                            part == Part::references ? Part::other : part_under(key));
    }
    if (part != Part::whole) require_every_key(members, given);
    return object;
  }

  void require_every_key(const json::object& members,
                         const boost::unordered_flat_set<std::string>& given) {
    for (const json::key_value_pair& member : members) {
      if (given.contains(member.key())) continue;
      if (!left_out) left_out = member.key();
      return require(false);
    }
  }

  const Aliases& aliases_;
  const json::value nothing_;
};

}  // namespace

std::optional<Verdict> judge(const Phrase& prediction, const json::value& result, Gives gives,
                             const Aliases& aliases) {
  if (is_all_blank(prediction)) return std::nullopt;
  const bool is_set = gives == Gives::id_set || gives == Gives::set;
  Judge judge(aliases);
  json::value expected = judge.compare(prediction, result, is_set ? Part::set : Part::whole);
  return Verdict{std::move(expected), judge.correct, std::move(judge.left_out)};
}

}  // namespace hl
