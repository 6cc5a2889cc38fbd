#include "explain/weak_heaps.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <iterator>

#include "model/program_generator.hpp"
#include "model/seeds.hpp"

namespace hl::test::brute_force {

namespace json = boost::json;
using model::id_text;
using model::NaiveHeap;

namespace {

/// Objects that nothing refers to. If `aged`, some are old and some have finalizers.
json::array loose_objects(std::mt19937_64& random, std::uint64_t count, bool aged) {
  json::array program;
  const auto add = [&](const json::array& operation) { program.emplace_back(operation); };
  add({"push_frame"});
  const std::uint64_t old_objects = aged ? random() % count : 0;
  for (std::uint64_t id = 1; id <= count; ++id) {
    json::value finalizer;
    if (aged && random() % 6 == 0) finalizer = random() % 2 == 0 ? "log" : "revive:a";
    // An object of over 1,024 bytes is a suspect by itself.
    const std::uint64_t largest = random() % 4 == 0 ? 4000 : 100;
    add({"alloc", 1 + random() % largest, finalizer});
    if (id <= old_objects) add({"set_local", id_text(id), id_text(id)});
    if (id == old_objects) add({"collect"});
  }
  add({"pop_frame"});
  return program;
}

}  // namespace

json::array knotted_heap(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::uint64_t objects = 4 + random() % 14;
  const auto any = [&] { return id_text(1 + random() % objects); };
  const auto name = [&] { return std::string(1, static_cast<char>('a' + random() % 4)); };
  json::array program = loose_objects(random, objects, seed % 2 == 1);
  const auto add = [&](const json::array& operation) { program.emplace_back(operation); };
  add({"push_frame"});

  std::vector<std::string> linked;  // mostly reachable, so that pairs are followed and form chains
  const auto target = [&] { return linked.emplace_back(any()); };
  const auto holder = [&] { return random() % 5 == 0 ? any() : linked[random() % linked.size()]; };
  add({"set_global", name(), target()});
  for (std::uint64_t links = objects + random() % (2 * objects); links > 0; --links) {
    const std::uint64_t roll = random() % 20;
    if (roll < 2) {
      add({roll == 0 ? "set_global" : "set_local", name(), target()});
    } else if (roll < 8) {
      add({"set_field", holder(), name(), target()});
    } else if (roll < 10) {
      add({"set_weak", holder(), name(), any()});
    } else if (roll < 11) {
      add({"set_value", holder(), name(), any()});
    } else {
      add({"set_ephemeron", holder(), holder(), target()});
    }
  }
  return program;
}

void for_each_weak_heap(const std::function<void(Both&)>& check) {
  for (std::uint64_t seed = 0; seed < model::seed_count(); ++seed) {
    BOOST_TEST_INFO_SCOPE("knotted heap " << seed);
    Both both;
    for (const json::value& operation : knotted_heap(seed)) both.exec(operation.as_array());
    check(both);
  }
  for (std::uint64_t seed = 0; seed < model::seed_count() / 20; ++seed) {
    Both both;
    std::size_t done = 0;
    for (const json::value& operation : model::generate_program(seed, 200, model::Features::weak)) {
      both.exec(operation.as_array());
      const NaiveHeap& heap = both.naive.heap();
      // Huge objects leave a copying collector no addresses for to-space.
      if (++done % 29 != 0 || heap.objects.size() > 40 || heap.used_bytes() > 1U << 30U) continue;
      BOOST_TEST_INFO_SCOPE("program " << seed << " after " << done << " operations");
      check(both);
    }
  }
}

Ids without(const Ids& all, const Ids& some) {
  Ids rest;
  std::ranges::set_difference(all, some, std::inserter(rest, rest.end()));
  return rest;
}

Ids objects_of(const NaiveHeap& heap) {
  Ids ids;
  for (const auto& [id, object] : heap.objects) ids.insert(id);
  return ids;
}

Ids garbage_in(const NaiveHeap& heap) { return without(objects_of(heap), reachable(heap)); }

model::Id id_of(const json::value& id) { return std::stoull(id.as_string().c_str() + 1); }

Ids ids_of(const json::value& list) {
  Ids ids;
  for (const json::value& id : list.as_array()) ids.insert(id_of(id));
  return ids;
}

Ids freed_by(const char* collection, model::Model naive) {
  return ids_of(naive.exec(json::array{collection}));
}

}  // namespace hl::test::brute_force
