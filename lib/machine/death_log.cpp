#include "machine/death_log.hpp"

#include "support/guarded.hpp"

namespace hl {
namespace {

constexpr std::size_t most_entries = std::size_t{1} << 16;
constexpr std::uint64_t collections_noted_whole = 100;  // for each line

}  // namespace

void DeathLog::begin_line(std::uint32_t line) noexcept {
  line_ = line;
  last_id_before_ = heap_.objects.last_id();
  collections_ = 0;
  // A collection outside any lab may have freed what an entry for a whole line covers.
  if (const std::uint64_t so_far = collector_.minors() + collector_.majors();
      so_far != last_seen_) {
    entries_.extend_to(std::ranges::remove_if(entries_, [](const Entry& entry) {
                         return entry.death.number == 0;
                       }).begin());
    last_seen_ = so_far;
  }
}

void DeathLog::freeing(Collection kind, Cause cause, const Marks& marks) noexcept {
  ++last_seen_;
  const Id newest =
      ++collections_ <= collections_noted_whole ? heap_.objects.last_id() : last_id_before_;
  if (marks.first() == marks.end() || heap_.objects.id(marks.first()) > newest) return;
  const Death death{line_, kind, cause, last_seen_};
  for (Ref object = marks.first_unmarked(); object < marks.end(); ++object) {
    const Id id = heap_.objects.id(object);
    if (id > newest) return;
    if (marks.contains(object)) continue;
    const bool extends = !entries_.empty() && entries_.back().death.number == death.number &&
                         entries_.back().last + 1 == id;
    extends ? void(entries_.back().last = id) : add({id, id, death});
  }
}

/// This entry covers all that the line made. Those that outlive it get later entries of their own.
void DeathLog::end_line() noexcept {
  if (collections_ <= collections_noted_whole) return;
  add({last_id_before_ + 1, heap_.objects.last_id(), {line_, {}, {}, 0}});
}

void DeathLog::add(const Entry& entry) noexcept {
  if (entries_.size() == most_entries) {
    std::copy(entries_.begin() + most_entries / 2, entries_.end(), entries_.begin());
    entries_.truncate(most_entries / 2);
  }
  // With an entry missing, one for a whole line could be taken for it.
  guarded([&] { entries_.push_back(entry); }, [&](Error) { entries_.clear(); });
}

std::optional<Death> DeathLog::death_of(Id id) const {
  std::optional<Death> found;
  for (const Entry& entry : entries_) {
    if (id < entry.first || id > entry.last) continue;
    if (entry.death.number != 0) return entry.death;
    found = entry.death;
  }
  return found;
}

}  // namespace hl
