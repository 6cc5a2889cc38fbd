#include "formats/program.hpp"

#include "formats/ids.hpp"

namespace hl {

boost::json::value Program::to_json(Word word) const {
  switch (word.kind()) {
    case Word::Kind::boolean:
      return word.payload() != 0;
    case Word::Kind::integer:
      return static_cast<std::int64_t>(word.payload());
    case Word::Kind::source_text:
    case Word::Kind::copied_text:
      return boost::json::string(text(word));
    case Word::Kind::id:
      return boost::json::string(id_text(word.payload()));
    case Word::Kind::huge:
    case Word::Kind::other:
      return other(word);
    default:
      return nullptr;
  }
}

void Program::reset(std::string_view source) noexcept {
  source_ = source;
  calls_ = 0;
  words_.clear();
  words_.trim();
  texts_.clear();
  texts_.trim();
  if (!others_.empty()) others_ = std::vector<boost::json::value>();
}

void Program::add_copied_text(std::string_view text) {
  const std::uint64_t offset = texts_.size();
  texts_.append(text);
  words_.push_back({Word::Kind::copied_text, offset << length_bits | text.size()});
}

void Program::add_other(boost::json::value value, Word::Kind kind) {
  others_.push_back(std::move(value));
  words_.push_back({kind, others_.size() - 1});
}

}  // namespace hl
