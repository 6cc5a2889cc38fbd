#include "heap/ephemerons.hpp"

namespace hl {

Ephemerons::Ephemerons(const Ephemerons& other)
    : pairs_(other.pairs_), index_(other.index_), old_pairs_(other.old_pairs_) {
  entries_.reset(pairs_.size());
  for (auto entry = index_.begin(); entry != index_.end(); ++entry) entries_[entry->second] = entry;
}

Ref Ephemerons::get(Key key) const {
  const auto entry = index_.find(key);
  return entry != index_.end() ? pairs_[entry->second].value : Ref::null;
}

std::vector<Ephemeron> Ephemerons::of_table(Id table, std::uint64_t most) const {
  std::vector<Ephemeron> found;
  const auto end = index_.lower_bound({table + 1, 0});
  for (auto entry = index_.lower_bound({table, 0}); entry != end && found.size() < most; ++entry) {
    found.push_back(pairs_[entry->second]);
  }
  return found;
}

void Ephemerons::set(Key key, Ephemeron pair, Ref first_young) {
  if (pair.value == Ref::null) {
    if (const auto entry = index_.find(key); entry != index_.end()) remove(entry->second);
    return;
  }
  pairs_.reserve_more(1);
  entries_.reserve_more(1);
  const auto [entry, is_new] = index_.try_emplace(key, pairs_.size());
  if (is_new) {
    pairs_.push_back(pair);
    entries_.push_back(entry);
  }
  // This is the ephemerons' write barrier: a pair that has a young object goes where minors look.
  const std::size_t at = move_out_of_old(entry->second);
  pairs_[at] = pair;
  if (pair.newest() < first_young) swap_pairs(at, old_pairs_++);
}

void Ephemerons::set_aside_old(Ref first_young) {
  for (std::size_t at = old_pairs_; at < pairs_.size(); ++at) {
    if (pairs_[at].newest() < first_young) swap_pairs(at, old_pairs_++);
  }
}

void Ephemerons::swap_pairs(std::size_t a, std::size_t b) {
  if (a == b) return;
  std::swap(pairs_[a], pairs_[b]);
  std::swap(entries_[a], entries_[b]);
  entries_[a]->second = a;
  entries_[b]->second = b;
}

/// Gives the pair's new position.
std::size_t Ephemerons::move_out_of_old(std::size_t at) {
  if (at >= old_pairs_) return at;
  swap_pairs(at, --old_pairs_);
  return old_pairs_;
}

void Ephemerons::remove(std::size_t at) {
  swap_pairs(move_out_of_old(at), pairs_.size() - 1);
  index_.erase(entries_.back());
  entries_.pop_back();
  pairs_.pop_back();
}

}  // namespace hl
