#include "model/naive_heap.hpp"

#include <algorithm>
#include <string_view>

namespace hl::model {

Reference load(const Slots& slots, const std::string& name) {
  if (!slots.contains(name)) return std::nullopt;
  return slots.at(name);
}

void store(Slots& slots, const std::string& name, Reference value) {
  if (value) {
    slots[name] = *value;
  } else {
    slots.erase(name);
  }
}

Id NaiveHeap::allocate(std::uint64_t size, const std::optional<std::string>& finalizer) {
  if (limit && size > *limit) throw Failure("out of memory");
  if (collect_every && allocations_since_major >= *collect_every) collect_major();
  if (!fits(size)) collect_minor();
  if (!fits(size)) collect_major();
  if (!fits(size)) throw Failure("out of memory");
  if (used_bytes() + size > kMostBytes || objects.size() + 1 > kMostObjects) {
    throw Failure("too large");
  }

  Object& object = objects[++last_id];
  object.size = size;
  object.finalizer = finalizer;
  ++allocations_since_major;
  return last_id;
}

std::vector<Id> NaiveHeap::collect_major() {
  std::set<Id> everything;
  for (const auto& [id, object] : objects) everything.insert(id);

  std::vector<Id> freed = collect(root_targets(), everything);
  for (auto& [id, object] : objects) object.old = true;
  ++major_collections;
  allocations_since_major = 0;
  return freed;
}

std::vector<Id> NaiveHeap::collect_minor() {
  std::set<Id> young;
  std::vector<Id> starts = root_targets();
  for (const auto& [id, object] : objects) {
    if (object.old) {
      for (const auto& [name, target] : object.fields) starts.push_back(target);
    } else {
      young.insert(id);
    }
  }

  std::vector<Id> freed = collect(starts, young);
  for (auto& [id, object] : objects) {
    if (object.old) continue;
    ++object.age;
    object.old = object.age >= promote_age;
  }
  ++minor_collections;
  return freed;
}

std::uint64_t NaiveHeap::used_bytes() const {
  std::uint64_t total = 0;
  for (const auto& [id, object] : objects) total += object.size;
  return total;
}

std::vector<Id> NaiveHeap::root_targets() const {
  std::vector<Id> targets;
  for (const auto& [name, target] : globals) targets.push_back(target);
  for (const Slots& frame : frames) {
    for (const auto& [name, target] : frame) targets.push_back(target);
  }
  if (chain_head) targets.push_back(*chain_head);
  return targets;
}

bool NaiveHeap::points_at_young(const Object& object) const {
  return std::ranges::any_of(object.fields,
                             [&](const auto& field) { return !objects.at(field.second).old; });
}

std::set<Id> NaiveHeap::reach(std::vector<Id> starts, const std::set<Id>& scope) const {
  std::set<Id> reached;
  while (!starts.empty()) {
    const Id id = starts.back();
    starts.pop_back();
    if (!scope.contains(id) || reached.contains(id)) continue;
    reached.insert(id);
    for (const auto& [name, target] : objects.at(id).fields) starts.push_back(target);
  }
  return reached;
}

bool NaiveHeap::fits(std::uint64_t size) const { return !limit || used_bytes() + size <= *limit; }

// The phases that both kinds of collection share. Objects outside `scope` are left alone.
std::vector<Id> NaiveHeap::collect(const std::vector<Id>& starts, const std::set<Id>& scope) {
  const std::set<Id> marked = reach(starts, scope);

  std::vector<Id> candidates;
  for (const Id id : scope) {
    const Object& object = objects.at(id);
    if (!marked.contains(id) && object.finalizer && !object.finalized) candidates.push_back(id);
  }
  const std::set<Id> kept_for_finalizers = reach(candidates, scope);

  std::vector<Id> freed;
  for (const Id id : scope) {
    if (!marked.contains(id) && !kept_for_finalizers.contains(id)) freed.push_back(id);
  }
  for (const Id id : freed) objects.erase(id);

  for (const Id id : candidates) finalize(id);
  return freed;
}

void NaiveHeap::finalize(Id id) {
  constexpr std::string_view kRevive = "revive:";
  Object& object = objects.at(id);
  object.finalized = true;
  finalizer_log.push_back(id);
  if (object.finalizer && object.finalizer->starts_with(kRevive)) {
    globals[object.finalizer->substr(kRevive.size())] = id;
  }
}

}  // namespace hl::model
