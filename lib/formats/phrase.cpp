#include "formats/phrase.hpp"

#include <algorithm>
#include <boost/json/parse.hpp>
#include <cmath>

namespace hl {

namespace json = boost::json;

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

bool is_all_blank(const Phrase& phrase) {
  return phrase.kind == Phrase::Kind::blank ||
         (!phrase.items.empty() && std::ranges::all_of(phrase.items, is_all_blank));
}

}  // namespace hl
