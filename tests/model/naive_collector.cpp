// The naive heap's two collections, step by step as docs/rules.md gives them.
#include <ranges>
#include <string_view>

#include "model/naive_heap.hpp"

namespace hl::model {

std::vector<Id> NaiveHeap::collect_major(const char* cause) {
  tell({{"event", "begin"}, {"kind", "major"}, {"cause", cause}});
  std::set<Id> marked;
  std::vector<Id> freed = collect(marked);
  for (const auto& [id, object] : objects) {
    if (!object.old) promote(id);
  }
  ++major_collections;
  allocations_since_major = 0;
  tell_end("major", cause, marked.size());
  return freed;
}

std::vector<Id> NaiveHeap::collect_minor(const char* cause) {
  tell({{"event", "begin"}, {"kind", "minor"}, {"cause", cause}});
  std::set<Id> marked;
  for (const auto& [id, object] : objects) {
    if (object.old) marked.insert(id);
  }
  const std::size_t old_objects = marked.size();

  std::vector<Id> freed = collect(marked);
  for (auto& [id, object] : objects) {
    if (object.old) continue;
    tell({{"event", "age"}, {"object", id_text(id)}, {"age", object.age + 1}});
    ++object.age;
  }
  for (const auto& [id, object] : objects) {
    if (!object.old && object.age >= promote_age) promote(id);
  }
  ++minor_collections;
  tell_end("minor", cause, marked.size() - old_objects);
  return freed;
}

// The steps that both kinds share. `marked` starts as the objects that are taken to be alive.
std::vector<Id> NaiveHeap::collect(std::set<Id>& marked) {
  const std::set<Id> taken_as_alive = marked;
  mark_roots(marked);
  for (const Id id : taken_as_alive) mark_fields(id, marked);
  while (mark_one_ephemeron(marked)) {
  }

  clear_weak_references(marked);

  std::vector<Id> candidates;
  for (const auto& [id, object] : objects) {
    if (marked.contains(id) || !object.finalizer || object.finalized) continue;
    tell({{"event", "candidate"}, {"object", id_text(id)}});
    candidates.push_back(id);
  }
  for (const Id id : candidates) mark(id, nullptr, marked);
  while (mark_one_ephemeron(marked)) {
  }

  remove_ephemerons(marked);

  std::vector<Id> freed;
  for (const auto& [id, object] : objects) {
    if (!marked.contains(id)) freed.push_back(id);
  }
  for (const Id id : freed) {
    tell({{"event", "free"}, {"object", id_text(id)}});
    objects.erase(id);
  }

  for (const Id id : candidates) finalize(id);
  return freed;
}

// Depth first, with a stack of its own because some cases have lists too long to recurse down.
void NaiveHeap::mark(Id id, const boost::json::value& from, std::set<Id>& marked) const {
  std::vector<std::pair<Id, boost::json::value>> stack;
  stack.emplace_back(id, from);
  while (!stack.empty()) {
    const auto [object, slot] = std::move(stack.back());
    stack.pop_back();
    if (!marked.insert(object).second) continue;
    tell({{"event", "mark"}, {"object", id_text(object)}, {"from", slot}});
    const auto& fields = objects.at(object).fields;
    for (const auto& [name, target] : std::views::reverse(fields)) {
      if (!marked.contains(target)) stack.emplace_back(target, field_slot(object, name));
    }
  }
}

void NaiveHeap::mark_fields(Id holder, std::set<Id>& marked) const {
  for (const auto& [name, target] : objects.at(holder).fields) {
    if (!marked.contains(target)) mark(target, field_slot(holder, name), marked);
  }
}

void NaiveHeap::mark_roots(std::set<Id>& marked) const {
  for (const auto& [name, target] : globals) mark(target, global_slot(name), marked);
  for (std::size_t depth = 1; depth <= frames.size(); ++depth) {
    for (const auto& [name, target] : frames[depth - 1]) {
      mark(target, local_slot(depth, name), marked);
    }
  }
  if (chain_head) mark(*chain_head, nullptr, marked);
}

// Marks from the first pair that keeps an unmarked value. False if there is none.
bool NaiveHeap::mark_one_ephemeron(std::set<Id>& marked) const {
  for (const auto& [table, object] : objects) {
    for (const auto& [key, value] : object.ephemerons) {
      if (!marked.contains(table) || !marked.contains(key) || marked.contains(value)) continue;
      mark(value, ephemeron_slot(table, key), marked);
      return true;
    }
  }
  return false;
}

void NaiveHeap::clear_weak_references(const std::set<Id>& marked) {
  for (auto& [holder, object] : objects) {
    for (const auto& [name, target] : Slots(object.weak)) {
      if (marked.contains(target)) continue;
      tell({{"event", "clear_weak"},
            {"slot", field_slot(holder, name)},
            {"object", id_text(target)}});
      object.weak.erase(name);
    }
  }
}

void NaiveHeap::remove_ephemerons(const std::set<Id>& marked) {
  for (auto& [table, object] : objects) {
    for (const auto& [key, value] : std::map<Id, Id>(object.ephemerons)) {
      if (marked.contains(key)) continue;
      tell({{"event", "remove_ephemeron"},
            {"slot", ephemeron_slot(table, key)},
            {"value", id_text(value)}});
      object.ephemerons.erase(key);
    }
  }
}

void NaiveHeap::finalize(Id id) {
  constexpr std::string_view kRevive = "revive:";
  tell({{"event", "finalize"}, {"object", id_text(id)}});
  Object& object = objects.at(id);
  object.finalized = true;
  finalizer_log.push_back(id);
  if (object.finalizer && object.finalizer->starts_with(kRevive)) {
    store_global(object.finalizer->substr(kRevive.size()), id);
  }
}

void NaiveHeap::promote(Id id) {
  tell({{"event", "promote"}, {"object", id_text(id)}});
  objects.at(id).old = true;
}

void NaiveHeap::tell_end(const char* kind, const char* cause, std::size_t visited) const {
  tell({{"event", "end"},
        {"kind", kind},
        {"cause", cause},
        {"bytes", used_bytes()},
        {"visited", visited}});
}

}  // namespace hl::model
