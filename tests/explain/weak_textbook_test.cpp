// `simulate` and `compare` against brute force, on heaps with weak references and ephemerons.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <iterator>

#include "explain/weak_heaps.hpp"

namespace hl::test::brute_force {
namespace {

namespace json = boost::json;
using model::id_text;
using model::NaiveHeap;

/// Stores among the reachable objects, between the scans of an incremental marker.
json::array random_script(const NaiveHeap& heap, std::mt19937_64& random) {
  const Ids alive = without(reachable(heap), {0});
  const auto any = [&] {
    return id_text(*std::next(alive.begin(), static_cast<std::ptrdiff_t>(random() % alive.size())));
  };
  json::array script;
  while (!alive.empty() && script.size() < 12) {
    const std::string field(1, static_cast<char>('a' + random() % 4));
    script.push_back(random() % 2 == 0
                         ? json::array{"scan"}
                         : json::array{"set_field", any(), field,
                                       random() % 2 == 0 ? json::value(any()) : json::value()});
  }
  return script;
}

/// Counts the references from what remains, again and again, until no object drops out.
std::map<model::Id, int> final_counts(const NaiveHeap& heap) {
  std::map<model::Id, int> counts;
  for (const auto& [id, object] : heap.objects) counts[id] = 0;
  for (;;) {
    std::map<model::Id, int> next;
    for (const model::Id target : heap.root_targets()) ++next[target];
    for (const auto& [id, count] : counts) {
      for (const auto& [name, target] : heap.objects.at(id).fields) ++next[target];
      for (const auto& [key, value] : heap.objects.at(id).ephemerons) {
        if (counts.contains(key)) ++next[value];
      }
    }
    if (next == counts) return counts;
    counts = next;
  }
}

BOOST_AUTO_TEST_SUITE(weak_textbook)

BOOST_AUTO_TEST_CASE(the_textbook_collectors_free_the_unreachable) {
  for_each_weak_heap([](Both& both) {
    const NaiveHeap& heap = both.naive.heap();
    const Ids garbage = garbage_in(heap);
    for (const char* collector : {"mark-sweep", "compacting", "copying"}) {
      for (const char* order : {"depth", "breadth"}) {
        const json::value answer =
            both.engine.exec({"simulate", collector, json::object{{"order", order}}});
        BOOST_REQUIRE(ids_of(answer.at("freed")) == garbage);
        BOOST_REQUIRE(ids_of(answer.at("visited")) == without(objects_of(heap), garbage));
        BOOST_REQUIRE(answer.at("visited").as_array().size() ==
                      heap.objects.size() - garbage.size());
      }
    }
    BOOST_REQUIRE(ids_of(both.engine.exec({"simulate", "incremental"}).at("freed")) == garbage);
  });
}

BOOST_AUTO_TEST_CASE(counting_drops_a_pair_with_its_table_or_its_key) {
  for_each_weak_heap([](Both& both) {
    const NaiveHeap& heap = both.naive.heap();
    const std::map<model::Id, int> counts = final_counts(heap);
    json::object shown;
    Ids freed = objects_of(heap);
    for (const auto& [id, count] : counts) {
      shown[id_text(id)] = count;
      freed.erase(id);
    }
    const json::value answer = both.engine.exec({"simulate", "counting"});
    BOOST_REQUIRE_EQUAL(answer.at("counts"), shown);
    BOOST_REQUIRE(ids_of(answer.at("freed")) == freed);
    BOOST_REQUIRE(ids_of(answer.at("leaked")) == without(garbage_in(heap), freed));
  });
}

BOOST_AUTO_TEST_CASE(a_barrier_loses_nothing) {
  std::mt19937_64 random(4);
  std::size_t lost_without = 0;
  for_each_weak_heap([&](Both& both) {
    const json::array script = random_script(both.naive.heap(), random);
    BOOST_TEST_INFO_SCOPE(script);
    model::Model after = both.naive;
    for (const json::value& step : script) {
      if (step.at(0) == "set_field") after.exec(step);
    }
    const Ids garbage = garbage_in(after.heap());
    for (const std::string barrier : {"dijkstra", "steele", "yuasa", "none"}) {
      const json::value answer = both.engine.exec(
          {"simulate", "incremental", json::object{{"barrier", barrier}, {"script", script}}});
      const Ids freed = ids_of(answer.at("freed"));
      const Ids lost = without(freed, garbage);
      BOOST_REQUIRE(ids_of(answer.at("lost")) == lost);
      BOOST_REQUIRE(ids_of(answer.at("floating")) == without(garbage, freed));
      BOOST_REQUIRE(lost.empty() || barrier == "none");
      lost_without += lost.size();
    }
  });
  BOOST_TEST(lost_without > 0);
}

BOOST_AUTO_TEST_CASE(compare_counts_what_each_collector_frees) {
  for_each_weak_heap([](Both& both) {
    const NaiveHeap& heap = both.naive.heap();
    const Ids garbage = garbage_in(heap);
    const json::value comparison = both.engine.exec(json::array{"compare"});
    for (const json::value& row : comparison.at("collectors").as_array()) {
      BOOST_TEST_INFO_SCOPE(row);
      Ids freed = garbage;
      if (row.at("name") == "minor") freed = freed_by("minor", both.naive);
      if (row.at("name") == "major") freed = freed_by("collect", both.naive);
      if (row.at("name") == "counting")
        freed = ids_of(both.engine.exec({"simulate", "counting"}).at("freed"));
      BOOST_REQUIRE_EQUAL(row.at("freed"), freed.size());
      BOOST_REQUIRE_EQUAL(row.at("bytes_freed"), amount(heap, freed).at("bytes"));
      BOOST_REQUIRE_EQUAL(row.at("garbage_kept"), without(garbage, freed).size());
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test::brute_force
