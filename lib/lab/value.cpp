#include "lab/value.hpp"

#include <charconv>

#include "support/literals.hpp"

namespace hl {

std::optional<std::string> Value::word() const {
  if (is<ObjectId>()) return id_text(id());
  if (is<Error>()) return std::string(hl::text(*get<Error>()));
  if (is<Stored>()) return get<Stored>()->text;
  return is<std::string>() ? std::optional(*get<std::string>()) : std::nullopt;
}

const Value* Value::find(std::string_view key) const {
  const auto found = std::ranges::find(members(), key, &Record::value_type::first);
  return found != members().end() ? &found->second : nullptr;
}

const Value& Value::at(std::string_view key) const {
  static const Value null;
  const Value* found = find(key);
  return found != nullptr ? *found : null;
}

std::map<std::string_view, const Value*> Value::by_key() const {
  std::map<std::string_view, const Value*> index;
  for (const auto& [key, member] : members()) index[key] = &member;
  return index;
}

void Value::expand_ranges() {
  if (is<List>()) {
    for (Value& item : *get<List>()) item.expand_ranges();
  } else if (is<Record>()) {
    for (auto& [key, member] : *get<Record>()) member.expand_ranges();
  } else if (is<IdList>()) {
    List list;
    get<IdList>()->for_each([&](Id each) { list.emplace_back(ObjectId{each}); });
    held_ = std::move(list);
  }
}

bool Value::operator==(const Value& other) const {
  if (is<ObjectId>() || other.is<ObjectId>()) return id() == other.id();
  if (const std::optional<std::string> spelled = word()) return spelled == other.word();
  if (held_.index() != other.held_.index()) return false;
  if (is<bool>()) return *get<bool>() == *other.get<bool>();
  if (is<std::uint64_t>()) return *get<std::uint64_t>() == *other.get<std::uint64_t>();
  if (is<Numeral>()) return get<Numeral>()->text == other.get<Numeral>()->text;
  if (is<List>()) return std::ranges::equal(items(), other.items());
  if (!is<Record>()) return is_null();
  return std::ranges::equal(by_key(), other.by_key(), [](const auto& ours, const auto& theirs) {
    return ours.first == theirs.first && *ours.second == *theirs.second;
  });
}

Value read_bare_word(std::string_view word) {
  if (word == "null") return nullptr;
  if (word == "true" || word == "false") return word == "true";
  if (!read_number_literal(word)) return word;
  std::uint64_t number = 0;
  const auto [end, status] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (status == std::errc() && end == word.data() + word.size()) return number;
  return Value::Numeral{std::string(word)};
}

Value::Record without_repeats(Value::Record members) {
  Value::Record kept;
  std::map<std::string_view, std::size_t> positions;
  for (auto& [key, member] : members) {
    const auto [entry, is_new] = positions.try_emplace(key, kept.size());
    if (is_new) kept.emplace_back(key, nullptr);
    kept[entry->second].second = std::move(member);
  }
  return kept;
}

}  // namespace hl
