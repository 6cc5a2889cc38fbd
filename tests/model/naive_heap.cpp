// Stores and allocation. The collections are in naive_collector.cpp.
#include "model/naive_heap.hpp"

#include <algorithm>

namespace hl::model {

namespace json = boost::json;

std::string id_text(Id id) { return "o" + std::to_string(id); }

json::value show_reference(Reference reference) {
  if (!reference) return nullptr;
  return json::string(id_text(*reference));
}

json::object global_slot(const std::string& name) { return {{"global", name}}; }

json::object local_slot(std::size_t depth, const std::string& name) {
  return {{"frame", depth}, {"local", name}};
}

json::object field_slot(Id holder, const std::string& name) {
  return {{"object", id_text(holder)}, {"field", name}};
}

json::object ephemeron_slot(Id table, Id key) {
  return {{"table", id_text(table)}, {"key", id_text(key)}};
}

namespace {

json::object store_event(const char* kind, const json::object& slot, const json::value& value,
                         Reference previous) {
  return {
      {"event", kind}, {"slot", slot}, {"value", value}, {"previous", show_reference(previous)}};
}

}  // namespace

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

Content Object::content(const std::string& name) const {
  if (values.contains(name)) return {.value = values.at(name)};
  if (weak.contains(name)) return {.target = weak.at(name), .weak = true};
  return {.target = load(fields, name)};
}

Reference Object::ephemeron(Id key) const {
  if (!ephemerons.contains(key)) return std::nullopt;
  return ephemerons.at(key);
}

std::set<std::string> Object::field_names() const {
  std::set<std::string> names;
  for (const auto& [name, target] : fields) names.insert(name);
  for (const auto& [name, target] : weak) names.insert(name);
  for (const auto& [name, value] : values) names.insert(name);
  return names;
}

void NaiveHeap::store_global(const std::string& name, Reference target) {
  tell(store_event("store", global_slot(name), show_reference(target), load(globals, name)));
  store(globals, name, target);
}

void NaiveHeap::store_local(const std::string& name, Reference target) {
  tell(store_event("store", local_slot(frames.size(), name), show_reference(target),
                   load(frames.back(), name)));
  store(frames.back(), name, target);
}

void NaiveHeap::store_field(Id holder, const std::string& name, const Content& content) {
  Object& object = objects.at(holder);
  const json::object slot = field_slot(holder, name);
  const json::value target = show_reference(content.target);
  const Reference previous = object.content(name).target;
  const bool is_value = !content.value.is_null();
  if (is_value) {
    tell(store_event("store_value", slot, content.value, previous));
  } else {
    tell(store_event(content.weak ? "store_weak" : "store", slot, target, previous));
  }

  object.fields.erase(name);
  object.weak.erase(name);
  object.values.erase(name);
  if (is_value) object.values[name] = content.value;
  store(content.weak ? object.weak : object.fields, name, content.target);

  if (object.old && content.target && !content.weak && !objects.at(*content.target).old) {
    tell({{"event", "barrier"}, {"slot", slot}, {"value", target}});
  }
}

void NaiveHeap::store_ephemeron(Id table, Id key, Reference value) {
  Object& object = objects.at(table);
  tell(store_event("store_ephemeron", ephemeron_slot(table, key), show_reference(value),
                   object.ephemeron(key)));
  if (value) {
    object.ephemerons[key] = *value;
  } else {
    object.ephemerons.erase(key);
  }
}

void NaiveHeap::pop_frame() {
  if (!frames.back().empty()) tell({{"event", "pop_frame"}, {"frame", frames.size()}});
  frames.pop_back();
}

Id NaiveHeap::allocate(std::uint64_t size, const std::optional<std::string>& finalizer) {
  if (limit && size > *limit) throw Failure("out of memory");
  if (collect_every && allocations_since_major >= *collect_every) collect_major("rate");
  if (!fits(size)) collect_minor("pressure");
  if (!fits(size)) collect_major("pressure");
  if (!fits(size)) throw Failure("out of memory");
  if (used_bytes() + size > kMostBytes || objects.size() + 1 > kMostObjects) {
    throw Failure("too large");
  }

  tell({{"event", "alloc"}, {"object", id_text(last_id + 1)}, {"size", size}});
  Object& object = objects[++last_id];
  object.size = size;
  object.finalizer = finalizer;
  ++allocations_since_major;
  return last_id;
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

bool NaiveHeap::fits(std::uint64_t size) const { return !limit || used_bytes() + size <= *limit; }

void NaiveHeap::tell(const json::object& event) const {
  if (listener) listener(event);
}

}  // namespace hl::model
