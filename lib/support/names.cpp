#include "support/names.hpp"

#include <boost/throw_exception.hpp>
#include <new>

namespace hl {

Name Names::add(std::string_view text) {
  if (free_.empty()) {
    if ((bound() + 1) >> bits != 0) boost::throw_exception(std::bad_alloc());
    entries_.emplace_back();
    free_.push_back(Name{static_cast<std::uint32_t>(entries_.size())});
  }
  const Name name = free_.back();
  Entry entry;
  if (is_short(text)) {
    entry.length = text.copy(entry.letters.data(), text.size());
    short_.emplace(pack(text), name);
  } else {
    entry.long_text = std::make_unique<std::string>(text);
    long_.emplace(entry.text(), name);
  }
  free_.pop_back();
  entries_[index(name) - 1] = std::move(entry);
  footprint_ += text.size() + overhead_per_name;
  return name;
}

void Names::keep_only(const std::vector<bool>& used) {
  for (std::uint32_t number = 1; number < bound(); ++number) {
    Entry& entry = entries_[number - 1];
    if (used[number] || entry.text().empty()) continue;
    free_.push_back(Name{number});
    is_short(entry.text()) ? short_.erase(pack(entry.text())) : long_.erase(entry.text());
    footprint_ -= entry.text().size() + overhead_per_name;
    entry = {};
  }
}

}  // namespace hl
