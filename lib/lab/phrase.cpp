#include "lab/phrase.hpp"

#include <algorithm>

namespace hl {

Value to_value(const Phrase& phrase) {
  if (phrase.kind == Phrase::Kind::list) {
    Value::List list;
    for (const Phrase& item : phrase.items) list.push_back(to_value(item));
    return list;
  }
  if (phrase.kind == Phrase::Kind::object) {
    Value::Record record;
    for (const Phrase& member : phrase.items) record.emplace_back(member.key, to_value(member));
    return without_repeats(std::move(record));
  }
  return phrase.kind == Phrase::Kind::bare ? read_bare_word(phrase.text) : phrase.text;
}

bool has_blank(const Phrase& phrase) {
  return phrase.kind == Phrase::Kind::blank || std::ranges::any_of(phrase.items, has_blank);
}

bool is_all_blank(const Phrase& phrase) {
  return phrase.kind == Phrase::Kind::blank ||
         (!phrase.items.empty() && std::ranges::all_of(phrase.items, is_all_blank));
}

}  // namespace hl
