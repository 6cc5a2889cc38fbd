#include "model/model.hpp"

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <cstddef>
#include <regex>

namespace hl::model {
namespace {

namespace json = boost::json;

// An operation as it was sent: the name at index 0, then the arguments.
using Call = json::array;

constexpr std::uint64_t kMostChurn = 10'000'000'000;
constexpr std::uint64_t kMostPromoteAge = 15;

// Reading arguments. Each function throws the Failure that a bad argument calls for.

std::uint64_t read_positive(const json::value& value, const char* invalid) {
  if (value.is_int64() && value.get_int64() > 0) return value.to_number<std::uint64_t>();
  if (value.is_uint64() && value.get_uint64() > 0) return value.get_uint64();
  throw Failure(invalid);
}

std::uint64_t read_amount(const json::value& value, const char* invalid, std::uint64_t most) {
  const std::uint64_t amount = read_positive(value, invalid);
  if (amount > most) throw Failure("too large");
  return amount;
}

std::uint64_t read_size(const json::value& value) {
  return read_amount(value, "invalid size", kMostBytes);
}

std::uint64_t read_setting(const json::value& value, std::uint64_t most) {
  const std::uint64_t setting = read_positive(value, "invalid setting");
  if (setting > most) throw Failure("invalid setting");
  return setting;
}

std::string read_text(const json::value& value, const char* invalid) {
  if (!value.is_string() || value.get_string().empty()) throw Failure(invalid);
  return {value.get_string().begin(), value.get_string().end()};
}

std::string read_name(const json::value& value) { return read_text(value, "invalid name"); }
std::string read_field(const json::value& value) { return read_text(value, "invalid field"); }

std::optional<std::string> read_finalizer(const json::value& value) {
  if (value.is_null()) return std::nullopt;
  std::string text = read_text(value, "invalid finalizer");
  if (text == "log" || (text.starts_with("revive:") && text != "revive:")) return text;
  throw Failure("invalid finalizer");
}

Id read_id(const NaiveHeap& heap, const json::value& value) {
  // Longer ids would overflow, and no run lasts long enough to allocate one.
  static const std::regex id_pattern("o[1-9][0-9]{0,17}");
  const std::string text = read_text(value, "unknown object");
  if (!std::regex_match(text, id_pattern)) throw Failure("unknown object");
  const Id id = std::stoull(text.substr(1));
  if (id > heap.last_id) throw Failure("unknown object");
  if (!heap.objects.contains(id)) throw Failure("object freed");
  return id;
}

Object& read_object(NaiveHeap& heap, const json::value& value) {
  return heap.objects.at(read_id(heap, value));
}

Reference read_reference(const NaiveHeap& heap, const json::value& value) {
  if (value.is_null()) return std::nullopt;
  return read_id(heap, value);
}

json::value read_value(const json::value& value) {
  if (value.is_null() || value.is_structured()) throw Failure("invalid value");
  return value;
}

void require_frame(const NaiveHeap& heap) {
  if (heap.frames.empty()) throw Failure("no frame");
}

// Writing results.

json::value show_text(const std::optional<std::string>& text) {
  if (!text) return nullptr;
  return json::string(*text);
}

json::value show_ids(const std::vector<Id>& ids) {
  json::array list;
  for (const Id id : ids) list.push_back(show_reference(id));
  return list;
}

json::value show_slots(const Slots& slots) {
  json::object shown;
  for (const auto& [name, target] : slots) shown[name] = show_reference(target);
  return shown;
}

json::value show_generation(const Object& object) { return object.old ? "old" : "nursery"; }

// The operations. Arguments are read one statement at a time, which fixes the order of the checks.

json::value alloc(NaiveHeap& heap, const Call& call) {
  const std::uint64_t size = read_size(call[1]);
  const auto finalizer = call.size() > 2 ? read_finalizer(call[2]) : std::nullopt;
  return show_reference(heap.allocate(size, finalizer));
}

json::value chain(NaiveHeap& heap, const Call& call) {
  const std::uint64_t count = read_amount(call[1], "invalid count", kMostObjects);
  const std::uint64_t size = read_size(call[2]);
  const Id head = heap.allocate(size);
  heap.chain_head = head;
  Id tail = head;
  for (std::uint64_t built = 1; built < count; ++built) {
    const Id node = heap.allocate(size);
    heap.store_field(tail, "next", {.target = node});
    tail = node;
  }
  return show_reference(head);
}

json::value churn(NaiveHeap& heap, const Call& call) {
  const std::uint64_t count = read_amount(call[1], "invalid count", kMostChurn);
  const std::uint64_t size = read_size(call[2]);
  const std::uint64_t keep = read_amount(call[3], "invalid count", kMostChurn);
  const std::string global = read_name(call[4]);
  const std::string field = read_field(call[5]);
  const Reference holder = load(heap.globals, global);
  if (!holder) throw Failure("unknown object");

  Reference last_stored;
  for (std::uint64_t i = 1; i <= count; ++i) {
    const Id id = heap.allocate(size);
    if (i % keep != 0) continue;
    if (!heap.objects.contains(*holder)) throw Failure("object freed");
    heap.store_field(*holder, field, {.target = id});
    last_stored = id;
  }
  return show_reference(last_stored);
}

json::value set_field(NaiveHeap& heap, const Call& call) {
  const Id holder = read_id(heap, call[1]);
  const std::string field = read_field(call[2]);
  heap.store_field(holder, field, {.target = read_reference(heap, call[3])});
  return true;
}

json::value get_field(NaiveHeap& heap, const Call& call) {
  const Object& object = read_object(heap, call[1]);
  return show_reference(object.content(read_field(call[2])).target);
}

json::value copy_field(NaiveHeap& heap, const Call& call) {
  const Object& source = read_object(heap, call[1]);
  const std::string source_field = read_field(call[2]);
  const Id destination = read_id(heap, call[3]);
  const std::string destination_field = read_field(call[4]);
  heap.store_field(destination, destination_field, source.content(source_field));
  return true;
}

json::value swap_fields(NaiveHeap& heap, const Call& call) {
  const Id first = read_id(heap, call[1]);
  const std::string first_field = read_field(call[2]);
  const Id second = read_id(heap, call[3]);
  const std::string second_field = read_field(call[4]);
  const Content first_content = heap.objects.at(first).content(first_field);
  const Content second_content = heap.objects.at(second).content(second_field);
  heap.store_field(first, first_field, second_content);
  heap.store_field(second, second_field, first_content);
  return true;
}

json::value set_value(NaiveHeap& heap, const Call& call) {
  const Id holder = read_id(heap, call[1]);
  const std::string field = read_field(call[2]);
  heap.store_field(holder, field, {.value = read_value(call[3])});
  return true;
}

json::value get_value(NaiveHeap& heap, const Call& call) {
  const Object& object = read_object(heap, call[1]);
  return object.content(read_field(call[2])).value;
}

json::value set_weak(NaiveHeap& heap, const Call& call) {
  const Id holder = read_id(heap, call[1]);
  const std::string field = read_field(call[2]);
  const Reference target = read_reference(heap, call[3]);
  heap.store_field(holder, field, {.target = target, .weak = target.has_value()});
  return true;
}

json::value set_ephemeron(NaiveHeap& heap, const Call& call) {
  const Id table = read_id(heap, call[1]);
  const Id key = read_id(heap, call[2]);
  heap.store_ephemeron(table, key, read_reference(heap, call[3]));
  return true;
}

json::value get_ephemeron(NaiveHeap& heap, const Call& call) {
  const Object& table = read_object(heap, call[1]);
  const Id key = read_id(heap, call[2]);
  return show_reference(table.ephemeron(key));
}

json::value set_global(NaiveHeap& heap, const Call& call) {
  const std::string name = read_name(call[1]);
  heap.store_global(name, read_reference(heap, call[2]));
  return true;
}

json::value get_global(NaiveHeap& heap, const Call& call) {
  return show_reference(load(heap.globals, read_name(call[1])));
}

json::value set_local(NaiveHeap& heap, const Call& call) {
  require_frame(heap);
  const std::string name = read_name(call[1]);
  heap.store_local(name, read_reference(heap, call[2]));
  return true;
}

json::value get_local(NaiveHeap& heap, const Call& call) {
  require_frame(heap);
  return show_reference(load(heap.frames.back(), read_name(call[1])));
}

json::value push_frame(NaiveHeap& heap, const Call& /*call*/) {
  heap.frames.emplace_back();
  return heap.frames.size();
}

json::value pop_frame(NaiveHeap& heap, const Call& /*call*/) {
  require_frame(heap);
  heap.pop_frame();
  return heap.frames.size();
}

json::value limit(NaiveHeap& heap, const Call& call) {
  if (call[1].is_null()) {
    heap.limit.reset();
  } else {
    heap.limit = read_amount(call[1], "invalid limit", kMostBytes);
  }
  return true;
}

json::value collect(NaiveHeap& heap, const Call& /*call*/) {
  return show_ids(heap.collect_major());
}

json::value minor(NaiveHeap& heap, const Call& /*call*/) { return show_ids(heap.collect_minor()); }

json::value live(NaiveHeap& heap, const Call& /*call*/) {
  std::vector<Id> ids;
  ids.reserve(heap.objects.size());
  for (const auto& [id, object] : heap.objects) ids.push_back(id);
  return show_ids(ids);
}

json::value stats(NaiveHeap& heap, const Call& /*call*/) {
  return json::object{{"objects", heap.objects.size()},
                      {"bytes", heap.used_bytes()},
                      {"collections", heap.minor_collections + heap.major_collections},
                      {"freed", heap.last_id - heap.objects.size()}};
}

json::value gen_stats(NaiveHeap& heap, const Call& /*call*/) {
  std::uint64_t old_objects = 0;
  std::uint64_t old_bytes = 0;
  std::uint64_t remembered = 0;
  for (const auto& [id, object] : heap.objects) {
    if (!object.old) continue;
    ++old_objects;
    old_bytes += object.size;
    if (heap.points_at_young(object)) ++remembered;
  }
  return json::object{{"young_objects", heap.objects.size() - old_objects},
                      {"young_bytes", heap.used_bytes() - old_bytes},
                      {"old_objects", old_objects},
                      {"old_bytes", old_bytes},
                      {"minor_collections", heap.minor_collections},
                      {"major_collections", heap.major_collections},
                      {"remembered", remembered}};
}

json::value finalizer_log(NaiveHeap& heap, const Call& /*call*/) {
  return show_ids(heap.finalizer_log);
}

json::value gen(NaiveHeap& heap, const Call& call) {
  return show_generation(read_object(heap, call[1]));
}

json::value configure(NaiveHeap& heap, const Call& call) {
  if (!call[1].is_object()) throw Failure("invalid setting");
  std::uint64_t promote_age = heap.promote_age;
  std::optional<std::uint64_t> collect_every = heap.collect_every;
  for (const auto& [key, value] : call[1].get_object()) {
    if (key == "promote_age") {
      promote_age = read_setting(value, kMostPromoteAge);
    } else if (key == "collect_every" && value.is_null()) {
      collect_every.reset();
    } else if (key == "collect_every") {
      collect_every = read_setting(value, kMostBytes);
    } else {
      throw Failure("invalid setting");
    }
  }
  heap.promote_age = promote_age;
  heap.collect_every = collect_every;
  return true;
}

json::value label(NaiveHeap& heap, const Call& call) {
  Object& object = read_object(heap, call[1]);
  if (call[2].is_null()) {
    object.label.reset();
  } else {
    object.label = read_name(call[2]);
  }
  return true;
}

json::value inspect(NaiveHeap& heap, const Call& call) {
  const Object& object = read_object(heap, call[1]);
  json::object shown{{"id", call[1]},
                     {"size", object.size},
                     {"label", show_text(object.label)},
                     {"gen", show_generation(object)},
                     {"age", object.old ? json::value(nullptr) : json::value(object.age)},
                     {"finalizer", show_text(object.finalizer)},
                     {"finalized", object.finalized},
                     {"fields", show_slots(object.fields)}};
  if (!object.values.empty()) {
    shown["values"] = json::object(object.values.begin(), object.values.end());
  }
  if (!object.weak.empty()) shown["weak"] = show_slots(object.weak);
  if (!object.ephemerons.empty()) {
    json::object& pairs = shown["ephemerons"].emplace_object();
    for (const auto& [key, value] : object.ephemerons) pairs[id_text(key)] = show_reference(value);
  }
  return shown;
}

json::value roots(NaiveHeap& heap, const Call& /*call*/) {
  json::array frames;
  for (const Slots& frame : heap.frames) frames.push_back(show_slots(frame));
  return json::object{{"globals", show_slots(heap.globals)}, {"frames", frames}};
}

struct Operation {
  std::size_t fewest_arguments;
  std::size_t most_arguments;
  json::value (*run)(NaiveHeap&, const Call&);
};

json::value dispatch(NaiveHeap& heap, const json::value& operation) {
  static const std::map<json::string, Operation> operations = {
      {"alloc", {1, 2, alloc}},
      {"chain", {2, 2, chain}},
      {"churn", {5, 5, churn}},
      {"set_field", {3, 3, set_field}},
      {"get_field", {2, 2, get_field}},
      {"copy_field", {4, 4, copy_field}},
      {"swap_fields", {4, 4, swap_fields}},
      {"set_value", {3, 3, set_value}},
      {"get_value", {2, 2, get_value}},
      {"set_weak", {3, 3, set_weak}},
      {"set_ephemeron", {3, 3, set_ephemeron}},
      {"get_ephemeron", {2, 2, get_ephemeron}},
      {"set_global", {2, 2, set_global}},
      {"get_global", {1, 1, get_global}},
      {"set_local", {2, 2, set_local}},
      {"get_local", {1, 1, get_local}},
      {"push_frame", {0, 0, push_frame}},
      {"pop_frame", {0, 0, pop_frame}},
      {"limit", {1, 1, limit}},
      {"collect", {0, 0, collect}},
      {"minor", {0, 0, minor}},
      {"live", {0, 0, live}},
      {"stats", {0, 0, stats}},
      {"gen_stats", {0, 0, gen_stats}},
      {"finalizer_log", {0, 0, finalizer_log}},
      {"gen", {1, 1, gen}},
      {"configure", {1, 1, configure}},
      {"label", {2, 2, label}},
      {"inspect", {1, 1, inspect}},
      {"roots", {0, 0, roots}},
  };

  const Call* call = operation.if_array();
  if (call == nullptr || call->empty() || !call->front().is_string()) {
    throw Failure("invalid arguments");
  }
  const auto found = operations.find(call->front().get_string());
  if (found == operations.end()) throw Failure("unknown operation");
  const std::size_t arguments = call->size() - 1;
  if (arguments < found->second.fewest_arguments || arguments > found->second.most_arguments) {
    throw Failure("invalid arguments");
  }
  return found->second.run(heap, *call);
}

}  // namespace

json::value Model::exec(const json::value& operation) {
  json::value result;
  try {
    result = dispatch(heap_, operation);
  } catch (const Failure& failure) {
    result = std::string("error: ") + failure.what();
  }
  heap_.chain_head.reset();  // however a `chain` ended, its head is no longer a root
  return result;
}

}  // namespace hl::model
