// Tells the hard cases of values, weak references and ephemerons from the model's events.
#include <algorithm>
#include <string>
#include <utility>

#include "model/model.hpp"
#include "model/situations.hpp"

namespace hl::model {
namespace {

namespace json = boost::json;

using FieldKey = std::pair<Id, std::string>;
using PairKey = std::pair<Id, Id>;

constexpr std::size_t kWide = 18;
constexpr std::size_t kLongChain = 4;

Id id_in(const json::value& id) { return std::stoull(std::string(id.as_string().subview(1))); }

FieldKey field_in(const json::value& slot) {
  return {id_in(slot.at("object")), std::string(slot.at("field").as_string())};
}

PairKey pair_in(const json::value& slot) {
  return {id_in(slot.at("table")), id_in(slot.at("key"))};
}

bool has(const json::value& slot, const char* key) {
  return slot.is_object() && slot.get_object().contains(key);
}

std::string kind_of(const Content& content) {
  if (content.weak) return "weak";
  if (content.target) return "reference";
  return content.value.is_null() ? "null" : "value";
}

class Watcher {
 public:
  explicit Watcher(const NaiveHeap& heap) : heap_(heap) {}

  void hear(const json::object& event) {
    const json::string& kind = event.at("event").as_string();
    if (kind == "store_ephemeron") {
      note(!event.at("previous").is_null(),
           event.at("value").is_null() ? "pair removed by the program" : "pair overwritten");
    } else if (kind.starts_with("store") && has(event.at("slot"), "field")) {
      storing(event);
    }
    if (kind == "begin") collection_ = {.kind = std::string(event.at("kind").as_string())};
    if (kind == "mark") marking(id_in(event.at("object")), event.at("from"));
    if (kind == "clear_weak") clearing(field_in(event.at("slot")), id_in(event.at("object")));
    if (kind == "candidate") collection_.candidates.insert(id_in(event.at("object")));
    if (kind == "remove_ephemeron") removing(pair_in(event.at("slot")), id_in(event.at("value")));
    if (kind == "free") freeing(id_in(event.at("object")));
    if (kind == "promote") collection_.promoted.insert(id_in(event.at("object")));
    if (kind == "end") ending();
  }

  std::string operation;  // the name of the one that is running
  std::set<std::string> seen;

 private:
  struct Collection {
    std::string kind;
    std::set<Id> candidates = {};
    std::set<Id> kept_for_finalizers = {};
    std::set<Id> promoted = {};
    std::map<Id, std::size_t> lost_weak_fields = {};  // holders, with their widths beforehand
    std::set<Id> lost_weak_referrers = {};
    std::map<Id, std::size_t> chain_length = {};  // the pairs followed, in a row, to mark each
    PairKey last_pair = {};
  };

  void note(bool happened, const std::string& situation) {
    if (happened) seen.insert(situation);
  }

  [[nodiscard]] const Object& object(Id id) const { return heap_.objects.at(id); }
  [[nodiscard]] std::string age_of(Id id) const { return object(id).old ? "old" : "young"; }

  [[nodiscard]] bool points_at(Id holder, Id target) const {
    return std::ranges::any_of(object(holder).fields,
                               [&](const auto& field) { return field.second == target; });
  }

  void storing(const json::object& event) {
    const FieldKey field = field_in(event.at("slot"));
    const Object& holder = object(field.first);
    std::string stored = event.at("value").is_null() ? "null" : "reference";
    if (event.at("event") == "store_weak") stored = "weak";
    if (event.at("event") == "store_value") stored = "value";
    seen.insert(operation + ": " + stored + " over " + kind_of(holder.content(field.second)));

    if (holder.fields.size() + holder.weak.size() + holder.values.size() >= kWide) {
      for (const auto& [name, target] : holder.weak)
        once_in_wide_holder_.emplace(field.first, name);
    }
    once_in_wide_holder_.erase(field);
    split_by_promotion_.erase(field);
  }

  void marking(Id id, const json::value& from) {
    Collection& now = collection_;
    if (!now.candidates.empty()) {
      now.kept_for_finalizers.insert(id);
      note(now.lost_weak_referrers.contains(id), now.candidates.contains(id)
                                                     ? "weak cleared: to a candidate"
                                                     : "weak cleared: to what a candidate keeps");
      note(now.lost_weak_fields.contains(id), "weak cleared: in what a finalizer keeps");
    }
    if (!has(from, "table")) return;

    const auto [table, key] = pair_in(from);
    seen.insert("value marked inside " + operation);
    seen.insert("value marked in a " + now.kind + ": " + age_of(table) + " table, " + age_of(key) +
                " key");
    note(table == key, "value marked: the table is the key");
    const bool late_table = now.kept_for_finalizers.contains(table);
    const bool late_key = now.kept_for_finalizers.contains(key);
    note(late_key && !late_table, "value marked: only a finalizer keeps the key");
    note(late_table && !late_key, "value marked: only a finalizer keeps the table");

    note(now.chain_length[key] > 0, "chain through a key");
    note(now.chain_length[table] > 0, "chain through a table");
    now.chain_length[id] = 1 + std::max(now.chain_length[key], now.chain_length[table]);
    note(now.chain_length[id] >= kLongChain, "long chain in a " + now.kind);
    note(PairKey(table, key) < now.last_pair, "chain against the order of ids");
    now.last_pair = {table, key};
  }

  void clearing(const FieldKey& field, Id target) {
    const Id holder = field.first;
    const bool is_minor = collection_.kind == "minor";
    collection_.lost_weak_fields.try_emplace(holder, object(holder).field_names().size());
    collection_.lost_weak_referrers.insert(target);
    seen.insert("weak cleared inside " + operation);
    seen.insert("weak cleared in a " + collection_.kind + ": " + age_of(holder) + " to " +
                age_of(target));
    note(is_minor && split_by_promotion_.contains(field),
         "weak cleared: after its holder's promotion");
    note(is_minor && object(holder).old && once_in_wide_holder_.contains(field) &&
             collection_.lost_weak_fields.at(holder) < kWide / 2,
         "weak cleared: in an old holder that was packed");
  }

  void removing(PairKey pair, Id value) {
    const auto [table, key] = pair;
    seen.insert("pair removed inside " + operation);
    seen.insert("pair removed in a " + collection_.kind + ": " + age_of(table) + " table, " +
                age_of(value) + " value");
    note(value != key && points_at(value, key), "pair removed: the value points at its key");
    note(table == key && key == value, "pair removed: table, key and value are one");
    note(table != key && key == value, "pair removed: the value is the key");
  }

  void freeing(Id id) {
    note(collection_.lost_weak_fields.contains(id), "weak cleared: in a dead holder");
    note(!object(id).weak.empty(), "holder freed: its weak target lives");
    note(!object(id).values.empty(), "holder freed: it has values");
    for (const auto& [key, value] : object(id).ephemerons) {
      seen.insert("table freed in a " + collection_.kind + ": its " + age_of(key) + " key lives");
      // A value with a lower id may have gone already.
      note(value > id && points_at(value, id), "table freed: the value points at it");
    }
  }

  void ending() {
    for (const auto& [name, target] : heap_.globals) {
      note(collection_.lost_weak_referrers.contains(target), "weak cleared: to what is revived");
    }
    for (const Id id : collection_.kept_for_finalizers) {
      note(!object(id).weak.empty(), "weak kept: in what a finalizer keeps");
    }
    for (const Id id : collection_.promoted) {
      for (const auto& [name, target] : object(id).weak) {
        if (!object(target).old) split_by_promotion_.emplace(id, name);
      }
      for (const auto& [key, value] : object(id).ephemerons) {
        note(!object(key).old, "table promoted before its key");
        note(object(key).old && !object(value).old, "table and key promoted before the value");
      }
    }
  }

  const NaiveHeap& heap_;
  Collection collection_;  // the latest
  // Weak fields that have not been stored in since.
  std::set<FieldKey> once_in_wide_holder_;
  std::set<FieldKey> split_by_promotion_;
};

}  // namespace

std::set<std::string> weak_situations_in(const json::array& program) {
  Model model;
  Watcher watcher(model.heap());
  model.listen([&](const json::object& event) { watcher.hear(event); });
  for (const json::value& operation : program) {
    watcher.operation = name_of(operation);
    if (model.exec(operation) == "error: invalid value") watcher.seen.insert("invalid value");
  }
  return watcher.seen;
}

}  // namespace hl::model
