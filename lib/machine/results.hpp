#pragma once

#include "analysis/reasons.hpp"
#include "heap/visit_order.hpp"
#include "machine/id_list.hpp"

// What the machine's operations give. A Ref or an Edge in one is good until the heap changes.

namespace hl {

/// An object that may since have been freed. 0 is null.
struct ObjectId {
  Id id = 0;
};

struct Stats {
  std::uint64_t objects;
  Bytes bytes;
  std::uint64_t collections;
  std::uint64_t freed;
};

struct GenerationStats {
  Amount young;
  Amount old;
  std::uint64_t minors;
  std::uint64_t majors;
  std::uint64_t remembered;
};

enum class Generation : std::uint8_t { nursery, old };

constexpr std::string_view text(Generation generation) {
  return generation == Generation::old ? "old" : "nursery";
}

struct Inspection {
  Ref object;
  Generation generation;
  std::optional<unsigned> age;
  const Finalizer* finalizer;
  std::optional<std::uint64_t> source_id;
  FieldList fields;
  std::vector<Ephemeron> ephemerons;
};

struct RootSet {
  std::vector<FieldList> scopes;  // the globals, then the frames from the bottom up
};

struct Why {
  Ref object;
  Reason reason;
  std::vector<Edge> path;
};

struct Leak {
  Amount retained;
  Amount pile;
  Why why;
};

}  // namespace hl
