#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace hl::model {

using Id = std::uint64_t;
using Reference = std::optional<Id>;

// "o7" for 7.
std::string id_text(Id id);
boost::json::value show_reference(Reference reference);

// The SLOTs of events and reports.
boost::json::object global_slot(const std::string& name);
boost::json::object local_slot(std::size_t depth, const std::string& name);
boost::json::object field_slot(Id holder, const std::string& name);
boost::json::object ephemeron_slot(Id table, Id key);

// Named references: an object's fields, a frame's locals or the globals. Null is never stored.
using Slots = std::map<std::string, Id>;

Reference load(const Slots& slots, const std::string& name);
void store(Slots& slots, const std::string& name, Reference value);

inline constexpr std::uint64_t kMostBytes = (std::uint64_t{1} << 53U) - 1;
inline constexpr std::uint64_t kMostObjects = 100'000'000;

// Ends an operation with the result "error: <what>".
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What one field holds: a reference, a weak reference, a value or nothing.
struct Content {
  Reference target = {};
  bool weak = false;
  boost::json::value value = {};
};

struct Object {
  std::uint64_t size = 0;
  std::optional<std::string> finalizer;  // "log" or "revive:NAME"
  bool finalized = false;
  bool old = false;
  std::uint64_t age = 0;
  std::optional<std::string> label;

  // A field's name is in at most one of these three.
  Slots fields;  // the ordinary references
  Slots weak;
  std::map<std::string, boost::json::value> values;

  std::map<Id, Id> ephemerons;  // this table's pairs, from key to value

  [[nodiscard]] Content content(const std::string& name) const;
  [[nodiscard]] Reference ephemeron(Id key) const;
  [[nodiscard]] std::set<std::string> field_names() const;
};

// The rules of the heap, written to be checked by eye. There is no write barrier and no running
// total of the heap's contents: every question is answered by looking at all the objects.
struct NaiveHeap {
  std::map<Id, Object> objects;
  Slots globals;
  std::vector<Slots> frames;
  Reference chain_head;  // a root while `chain` runs

  std::optional<std::uint64_t> limit;
  std::uint64_t promote_age = 2;
  std::optional<std::uint64_t> collect_every;

  Id last_id = 0;
  std::uint64_t allocations_since_major = 0;
  std::uint64_t minor_collections = 0;
  std::uint64_t major_collections = 0;
  std::vector<Id> finalizer_log;

  // Hears each event of a trace, just before the change that it describes.
  std::function<void(const boost::json::object&)> listener;

  void store_global(const std::string& name, Reference target);
  void store_local(const std::string& name, Reference target);  // in the top frame
  void store_field(Id holder, const std::string& name, const Content& content);
  void store_ephemeron(Id table, Id key, Reference value);
  void pop_frame();

  // Throws Failure if there is no room, after whatever collections the rules call for.
  Id allocate(std::uint64_t size, const std::optional<std::string>& finalizer = std::nullopt);

  // Each returns the ids that it freed, ascending.
  std::vector<Id> collect_major(const char* cause = "explicit");
  std::vector<Id> collect_minor(const char* cause = "explicit");

  [[nodiscard]] std::uint64_t used_bytes() const;
  [[nodiscard]] std::vector<Id> root_targets() const;
  [[nodiscard]] bool points_at_young(const Object& object) const;

 private:
  [[nodiscard]] bool fits(std::uint64_t size) const;
  void tell(const boost::json::object& event) const;

  std::vector<Id> collect(std::set<Id>& marked);
  void mark(Id id, const boost::json::value& from, std::set<Id>& marked) const;
  void mark_fields(Id holder, std::set<Id>& marked) const;
  void mark_roots(std::set<Id>& marked) const;
  bool mark_one_ephemeron(std::set<Id>& marked) const;
  void clear_weak_references(const std::set<Id>& marked);
  void remove_ephemerons(const std::set<Id>& marked);
  void finalize(Id id);
  void promote(Id id);
  void tell_end(const char* kind, const char* cause, std::size_t visited) const;
};

}  // namespace hl::model
