#include "analysis/history.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <ranges>

#include "gc/marks.hpp"
#include "support/guarded.hpp"

namespace hl {

void History::restart(std::function<Id()> watched) {
  watched_ = std::move(watched);
  steps_ = {};
  changes_ = {};
  from_the_start_ = heap_.objects.last_id() == 0;
  lost_ = false;
  collections_ = dead_ = 0;
  begin_step(0);
}

void History::begin_step(std::uint32_t line) noexcept {
  const Step step{line, heap_.objects.last_id(), changes_.size()};
  // A step that stored nothing is kept only to tell which line allocated its objects.
  if (!steps_.empty() && steps_.back().first_change == step.first_change) {
    if (steps_.back().line == line) return;
    if (steps_.back().last_id_before == step.last_id_before) steps_.pop_back();
  }
  guarded([&] { steps_.push_back(step); }, [&](Error) { lost_ = true; });
}

History::Holder History::holder_of(const Slot& slot) {
  return slot.object != 0 ? slot.object : scope_bit | index(slot.scope);
}

/// Only the state between lines matters, so the stores of one loop fold into one change.
void History::note(Change change) {
  if (lost_) return;
  if (changes_.size() > steps_.back().first_change && changes_.back().name == change.name &&
      change.key == 0) {
    Change& last = changes_.back();
    if (last.count == 1 && last.holder == change.holder) {
      last.value = change.value;
      return;
    }
    if (last.previous == 0 && change.previous == 0 && change.holder == last.holder + last.count &&
        last.value != 0 && change.value == last.value + last.count) {
      ++last.count;
      return;
    }
  }
  guarded([&] { changes_.push_back(change); }, [&](Error) { lost_ = true; });
}

void History::storing(const Slot& slot, Content previous, Content value) noexcept {
  const Objects& objects = heap_.objects;
  note({holder_of(slot), slot.key, objects.id(previous.strong()), objects.id(value.strong()),
        slot.name, 1});
}

void History::popping_frame() noexcept {
  for (const Field& local : heap_.fields(heap_.roots.top()).all()) {
    if (local.target() != Ref::null)
      storing(heap_.slot(heap_.roots.top(), local.name()), local.content, Ref::null);
  }
}

void History::freeing(Collection kind, Cause cause, const Marks& marks) noexcept {
  ++collections_;
  const Id id = watched_();
  if (lost_ || id == 0 || id == dead_ || id > heap_.objects.last_id()) return;
  const Ref ref = guarded([&] { return heap_.objects.find(id); }, [](Error) { return Ref::null; });
  if (!marks.in_scope(ref) || marks.contains(ref)) return;
  dead_ = id;
  death_ = Death{steps_.back().line, kind, cause, collections_};
}

std::uint32_t History::line_that_stored(const Slot& slot, Budget& budget) const {
  if (lost_ || budget.stop(changes_.size() / 16)) return 0;
  const Holder holder = holder_of(slot);
  for (std::size_t at = changes_.size(); at-- > 0;) {
    if (changes_[at].name != slot.name || holder - changes_[at].holder >= changes_[at].count)
      continue;
    return (std::ranges::upper_bound(steps_, at, {}, &Step::first_change) - 1)->line;
  }
  return 0;
}

std::uint32_t History::line_that_allocated(Id id) const {
  const Step* after = std::ranges::lower_bound(steps_, id, {}, &Step::last_id_before);
  return lost_ || after == steps_.begin() ? 0 : (after - 1)->line;
}

/// Who points at whom, as changes are made or undone, and which of them may lead to one object.
class History::Referrers {
 public:
  Referrers(Id target, Budget& budget) : target_(target), budget_(budget) {}

  void apply(Change change, bool undo) {
    if (change.key != 0) change.holder = node_for_pair(change.holder, change.key);
    for (std::uint32_t at = 0; at < change.count && !budget_.stop(); ++at) {
      const Id stored = change.value == 0 ? 0 : change.value + at;
      const Id removed = undo ? stored : change.previous;
      const Id added = undo ? change.previous : stored;
      if (removed != 0) --counts_[{change.holder + at, removed}];
      if (added != 0) add(change.holder + at, added);
    }
  }

  /// Adding a reference extends `ancestors_`, but removing one does not shrink it. So "no" can be
  /// trusted, and "yes" has to be confirmed by a fresh search.
  bool is_reachable() {
    if (!ancestors_.empty() && !met_root_) return false;
    ancestors_.clear();
    met_root_ = false;
    add_ancestors(target_);
    return met_root_ && (pairs_.empty() || is_reached_from_roots());
  }

 private:
  static constexpr Holder pair_bit = scope_bit >> 1;

  /// An ephemeron is a node of its own, held by its table and its key, that holds its value.
  Holder node_for_pair(Id table, Id key) {
    const auto [entry, is_new] = pairs_.try_emplace({table, key}, pair_bit | pairs_.size());
    const Holder node = entry->second;
    if (is_new) add(table, node);
    if (is_new && key != table) add(key, node);
    return node;
  }

  /// The search for ancestors goes back through either holder of an ephemeron. This one goes
  /// forward among them, and needs both.
  bool is_reached_from_roots() {
    boost::unordered_flat_map<Holder, std::vector<Holder>> held_by;
    boost::unordered_flat_map<Holder, std::size_t> holders_needed;
    std::vector<Holder> stack;
    for (const Holder node : ancestors_) {
      if ((node & scope_bit) != 0) stack.push_back(node);
      if (!ever_.contains(node)) continue;
      holders_needed[node] = (node & pair_bit) != 0 ? ever_.at(node).size() : 1;
      for (const Holder holder : ever_.at(node)) {
        if (counts_.at({holder, node}) > 0) held_by[holder].push_back(node);
      }
    }
    while (!stack.empty() && stack.back() != target_) {
      const Holder holder = stack.back();
      stack.pop_back();
      for (const Holder node : held_by[holder]) {
        if (holders_needed[node]-- == 1) stack.push_back(node);
      }
    }
    return !stack.empty();
  }

  void add(Holder holder, Id value) {
    const auto [entry, is_new] = counts_.try_emplace({holder, value}, 0);
    ++entry->second;
    if (is_new) ever_[value].push_back(holder);
    if (ancestors_.contains(value)) add_ancestors(holder);
  }

  void add_ancestors(Holder start) {
    for (std::vector<Holder> stack{start}; !stack.empty() && !budget_.stop();) {
      const Holder next = stack.back();
      stack.pop_back();
      met_root_ = met_root_ || (next & scope_bit) != 0;
      if (!ancestors_.insert(next).second || !ever_.contains(next)) continue;
      budget_.stop(ever_.at(next).size() / 4);
      for (const Holder holder : ever_.at(next)) {
        if (counts_.at({holder, next}) > 0) stack.push_back(holder);
      }
    }
  }

  Id target_;
  Budget& budget_;
  boost::unordered_flat_map<std::pair<Holder, Id>, std::int64_t> counts_;
  boost::unordered_flat_map<Id, boost::container::small_vector<Holder, 1>> ever_;
  boost::unordered_flat_set<Holder> ancestors_;
  boost::unordered_flat_map<std::pair<Id, Id>, Holder> pairs_;
  bool met_root_ = false;
};

// Garbage can be stored and so come back, which rules out a binary search. This undoes one line at
// a time until the object is reachable.
std::optional<std::uint32_t> History::line_that_dropped(Id id, Budget& budget) const {
  if (lost_ || !from_the_start_ || steps_.empty()) return std::nullopt;
  Referrers referrers(id, budget);
  for (const Change& change : changes_) referrers.apply(change, false);
  std::size_t done = changes_.size();
  for (const Step& step : std::views::reverse(steps_)) {
    if (step.last_id_before < id || budget.stop()) break;
    while (done > step.first_change) referrers.apply(changes_[--done], true);
    if (!referrers.is_reachable()) continue;
    return step.line != 0 ? std::optional(step.line) : std::nullopt;
  }
  return 0;
}

void History::mark_names(std::vector<bool>& used) const {
  for (const Change& change : changes_) used[index(change.name)] = true;
}

}  // namespace hl
