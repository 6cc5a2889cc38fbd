#include "lab/program.hpp"

#include "heap/ids.hpp"

namespace hl {

Value Program::to_value(Word word) const {
  switch (word.kind()) {
    case Word::Kind::boolean:
      return word.payload() != 0;
    case Word::Kind::integer:
      return word.payload();
    case Word::Kind::source_text:
    case Word::Kind::copied_text:
      return text(word);
    case Word::Kind::id:
      return ObjectId{word.payload()};
    case Word::Kind::huge:
    case Word::Kind::other:
      return other(word);
    default:
      return nullptr;
  }
}

Value Program::to_value(Call call) const {
  if (!call.is_list) return to_value(call.words.front());
  Value::List words;
  for (const Word word : call.words) words.push_back(to_value(word));
  return words;
}

void Program::add(Value value) {
  if (value.is_null()) return add_null();
  if (value.is<bool>()) return add_boolean(*value.get<bool>());
  if (value.is<std::uint64_t>()) return add_integer(*value.get<std::uint64_t>());
  if (value.is<std::string>()) return add_copied_text(value.text());
  add_other(std::move(value));
}

void Program::reset(std::string_view source) noexcept {
  source_ = source;
  calls_ = 0;
  words_.clear();
  words_.trim();
  texts_.clear();
  texts_.trim();
  if (!others_.empty()) others_ = std::vector<Value>();
}

void Program::add_copied_text(std::string_view text) {
  const std::uint64_t offset = texts_.size();
  texts_.append(text);
  words_.push_back({Word::Kind::copied_text, offset << length_bits | text.size()});
}

void Program::add_other(Value value, Word::Kind kind) {
  others_.push_back(std::move(value));
  words_.push_back({kind, others_.size() - 1});
}

}  // namespace hl
