#pragma once

// Seeded heaps with weak references and ephemerons, and the sets of objects that tests judge by.

#include <functional>

#include "explain/brute_force.hpp"

namespace hl::test::brute_force {

/// Builds a small, dense heap, in which much of what is reachable is so through ephemerons.
boost::json::array knotted_heap(std::uint64_t seed);

/// Calls `check` on knotted heaps, and on those that random programs pass through.
void for_each_weak_heap(const std::function<void(Both&)>& check);

model::Id id_of(const boost::json::value& id);
Ids ids_of(const boost::json::value& list);

Ids without(const Ids& all, const Ids& some);
Ids objects_of(const model::NaiveHeap& heap);
Ids garbage_in(const model::NaiveHeap& heap);

/// What `minor` or `collect` would free.
Ids freed_by(const char* collection, model::Model naive);

}  // namespace hl::test::brute_force
