#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace hl::model {

using Id = std::uint64_t;
using Reference = std::optional<Id>;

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

struct Object {
  std::uint64_t size = 0;
  std::optional<std::string> finalizer;  // "log" or "revive:NAME"
  bool finalized = false;
  bool old = false;
  std::uint64_t age = 0;
  std::optional<std::string> label;
  Slots fields;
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

  // Throws Failure if there is no room, after whatever collections the rules call for.
  Id allocate(std::uint64_t size, const std::optional<std::string>& finalizer = std::nullopt);

  // Each returns the ids that it freed, ascending.
  std::vector<Id> collect_major();
  std::vector<Id> collect_minor();

  [[nodiscard]] std::uint64_t used_bytes() const;
  [[nodiscard]] std::vector<Id> root_targets() const;
  [[nodiscard]] bool points_at_young(const Object& object) const;

  // The members of `scope` that `starts` reach without leaving `scope`.
  [[nodiscard]] std::set<Id> reach(std::vector<Id> starts, const std::set<Id>& scope) const;

 private:
  [[nodiscard]] bool fits(std::uint64_t size) const;
  std::vector<Id> collect(const std::vector<Id>& starts, const std::set<Id>& scope);
  void finalize(Id id);
};

}  // namespace hl::model
