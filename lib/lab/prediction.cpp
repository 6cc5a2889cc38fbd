#include "lab/prediction.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "lab/spelling.hpp"
#include "support/literals.hpp"
#include "support/text.hpp"

namespace hl {

namespace {

/// What a part of a result holds, which decides how a prediction of it is read.
enum class Part : std::uint8_t {
  whole,       // the result itself
  set,         // a list that the engine sorts by id
  references,  // a map from the names of fields or variables; in `frames`, a list of those
  per_object,  // a map from ids
  spelling,    // the name of a field or variable, exactly as it is written
  scalars,     // a map from the names of fields to what `set_value` stored
  scalar,
  never_id,  // text or a number, where a word is not an object's name
  other,
};

Part part_under(std::string_view key) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
  };
  if (is_one_of({"freed", "leaked", "lost", "floating"})) return Part::set;
  if (is_one_of({"fields", "globals", "frames", "weak"})) return Part::references;
  if (is_one_of({"addresses", "before", "sizes", "counts", "ephemerons"})) return Part::per_object;
  if (key == "values") return Part::scalars;
  if (is_one_of({"field", "global", "local"})) return Part::spelling;
  if (is_one_of({"age", "finalizer", "frame", "label"})) return Part::never_id;
  return Part::other;
}

/// The same text for equal values, whatever the order of a record's keys.
std::string canonical(const Value& value) {
  if (!value.is<Value::Record>()) return spell_literal(value);
  std::string text;
  for (const auto& [key, member] : value.by_key())
    text.append(key).append(":").append(canonical(*member));
  return text;
}

std::vector<std::string> as_set(std::span<const Value> list) {
  std::vector<std::string> items;
  for (const Value& item : list) items.push_back(canonical(item));
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return items;
}

/// 8 and 8.0 are the same number. Two integers are compared exactly, however long they are.
bool is_same_scalar(const Value& a, const Value& b) {
  const std::string ours = spell_literal(a);
  const std::string theirs = spell_literal(b);
  if (ours == theirs || (ours + theirs).find_first_of(".eE") == std::string::npos)
    return ours == theirs;
  return read_number_literal(ours) && read_number_literal(ours) == read_number_literal(theirs);
}

/// Whether `given` has the members of `set`, in any order, but for as many as it has blanks.
bool fills_set(std::span<const Value> given, std::size_t blanks, std::span<const Value> set) {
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
  Value compare(const Phrase& phrase, const Value& actual, Part part) {
    if (phrase.kind == Phrase::Kind::list) return compare_list(phrase, actual, part);
    if (phrase.kind == Phrase::Kind::object) return compare_object(phrase, actual, part);
    Value expected = read_word(phrase, actual, part);
    require(part == Part::scalar ? is_same_scalar(expected, actual) : expected == actual);
    return expected;
  }

 private:
  void require(bool condition) { correct = correct && condition; }

  Value read_word(const Phrase& word, const Value& actual, Part part) const {
    if (part == Part::spelling) return word.text;
    const bool is_bare = word.kind == Phrase::Kind::bare;
    const std::string lower = is_bare ? lowercase(word.text) : word.text;
    // A value is read just as `set_value` reads it.
    if (part == Part::scalar) return is_bare ? read_bare_word(word.text) : Value(word.text);
    const std::optional<std::string> text = actual.word();
    if (text == word.text || text == lower) return actual;

    const bool may_be_name =
        part != Part::never_id && !actual.is<std::uint64_t>() && !actual.is<bool>();
    if (const Id id = may_be_name ? aliases_.id_of(word.text) : 0) return ObjectId{id};
    if (!is_bare) return word.text;
    const Value literal = lower == "none" ? Value() : read_bare_word(lower);
    return literal.is<std::string>() ? Value(word.text) : literal;
  }

  Value::List compare_list(const Phrase& phrase, const Value& actual, Part part) {
    require(actual.is<Value::List>());
    const std::span<const Value> items = actual.items();
    // A range longer than this cannot be right, and is left as it was written.
    const std::size_t most = items.size() + 100;
    const auto item_at = [&](std::size_t at) -> const Value& {
      return at < items.size() ? items[at] : nothing_;
    };

    // A set is judged as a whole at the end, so a mismatch between items in the same place is
    // ignored.
    Judge ignored(aliases_);
    Judge& judge = part == Part::set ? ignored : *this;
    Value::List list;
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

  bool add_range(Value::List& list, const Phrase& item, std::size_t most) const {
    const std::string_view word = item.text;
    const std::size_t dots = word.find("..");
    if (item.kind != Phrase::Kind::bare || dots == std::string_view::npos) return false;
    const Id first = aliases_.resolve(word.substr(0, dots));
    const Id last = aliases_.resolve(word.substr(dots + 2));
    if (aliases_.is_declared(word) || first == 0 || last < first) return false;
    if (list.size() + (last - first) > most) return false;
    for (Id id = first; id <= last; ++id) list.emplace_back(ObjectId{id});
    return true;
  }

  Value::Record compare_object(const Phrase& phrase, const Value& actual, Part part) {
    require(actual.is<Value::Record>());
    const std::map<std::string_view, const Value*> members = actual.by_key();
    const bool has_names = part == Part::references || part == Part::scalars;

    Value::Record object;
    boost::unordered_flat_set<std::string> given;
    for (const Phrase& member : phrase.items) {
      const Id id = part == Part::per_object ? aliases_.resolve(member.key) : 0;
      const std::string key = id != 0 ? id_text(id) : member.key;
      given.insert(key);
      if (is_all_blank(member)) continue;
      // A field that is not set reads as null, as does the address of an object that has none.
      const auto found = members.find(key);
      require(found != members.end() || has_names || id != 0);
      Part inner = has_names ? Part::other : part_under(key);
      if (part == Part::scalars) inner = Part::scalar;
      object.emplace_back(
          key, compare(member, found != members.end() ? *found->second : nothing_, inner));
    }
    if (part != Part::whole) require_every_key(actual, given);
    return without_repeats(std::move(object));
  }

  void require_every_key(const Value& actual, const boost::unordered_flat_set<std::string>& given) {
    for (const auto& [key, member] : actual.members()) {
      if (given.contains(key)) continue;
      if (!left_out) left_out = key;
      return require(false);
    }
  }

  const Aliases& aliases_;
  const Value nothing_;
};

}  // namespace

std::optional<Verdict> judge(const Phrase& prediction, const Value& result, Gives gives,
                             const Aliases& aliases) {
  if (is_all_blank(prediction)) return std::nullopt;
  Part part = gives == Gives::id_set || gives == Gives::set ? Part::set : Part::whole;
  if (gives == Gives::value && !result.is<Error>()) part = Part::scalar;
  Judge judge(aliases);
  Value expected = judge.compare(prediction, result, part);
  return Verdict{std::move(expected), judge.correct, std::move(judge.left_out)};
}

}  // namespace hl
