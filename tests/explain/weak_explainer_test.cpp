// The explainer against brute force, on heaps with weak references and ephemerons.

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>

#include "explain/weak_heaps.hpp"
#include "model/program_generator.hpp"
#include "model/seeds.hpp"
#include "support/lab_answers.hpp"

namespace hl::test::brute_force {
namespace {

namespace json = boost::json;
using model::id_text;
using model::NaiveHeap;

/// The index in `links` of each slot. Only variables and ordinary fields have one.
std::vector<std::size_t> places_of(const json::array& slots, const Links& links) {
  std::vector<std::size_t> places;
  for (const json::value& slot : slots) {
    const auto link = std::ranges::find(links, slot.as_object(), &Link::slot);
    BOOST_REQUIRE_MESSAGE(link != links.end() && link->needs == 0, slot << " is no reference");
    places.push_back(static_cast<std::size_t>(link - links.begin()));
  }
  return places;
}

Ids reachable_after(const std::vector<std::size_t>& cut, const Links& links) {
  return reachable(links, [&](std::size_t at) { return std::ranges::count(cut, at) > 0; });
}

void check_cut(const json::array& slots, const Links& links, model::Id object) {
  BOOST_TEST_INFO_SCOPE("the cut " << slots << " of " << id_text(object));
  const std::vector<std::size_t> cut = places_of(slots, links);
  BOOST_REQUIRE(std::ranges::adjacent_find(cut, std::greater_equal()) == cut.end());
  BOOST_REQUIRE(!reachable_after(cut, links).contains(object));
  for (const std::size_t spared : cut) {
    std::vector<std::size_t> rest = cut;
    std::erase(rest, spared);
    BOOST_REQUIRE(reachable_after(rest, links).contains(object));
  }
}

/// What is left once majors have run until one runs no finalizer.
Ids survivors(NaiveHeap heap) {
  for (std::size_t finalized = SIZE_MAX; finalized != heap.finalizer_log.size();) {
    finalized = heap.finalizer_log.size();
    heap.collect_major();
  }
  return objects_of(heap);
}

void clear(NaiveHeap& heap, const json::object& slot) {
  const auto name = [&](const char* key) { return std::string(slot.at(key).as_string()); };
  if (slot.contains("global")) heap.globals.erase(name("global"));
  if (slot.contains("local")) heap.frames.at(slot.at("frame").as_int64() - 1).erase(name("local"));
  if (slot.contains("field")) heap.store_field(id_of(slot.at("object")), name("field"), {});
}

/// "That frees" counts the reachable objects that go with the remedy, and would not without it.
/// Gives the references that the report says to clear, unless it has too many to list.
std::optional<json::array> check_remedy(const json::value& report, const NaiveHeap& heap) {
  BOOST_TEST_INFO_SCOPE(report);
  if (report.at("references_to_clear") != report.at("clear").as_array().size()) return {};
  NaiveHeap cleared = heap;
  json::array slots;
  for (const json::value& reference : report.at("clear").as_array()) {
    slots.push_back(reference.at("slot"));
    clear(cleared, reference.at("slot").as_object());
  }
  const Ids garbage = garbage_in(heap);
  const json::value freed =
      amount(heap, without(without(survivors(heap), survivors(cleared)), garbage));
  BOOST_REQUIRE_EQUAL(report.at("frees").at("objects"), freed.at("objects"));
  BOOST_REQUIRE_EQUAL(report.at("frees").at("bytes"), freed.at("bytes"));
  return slots;
}

/// Builds a knotted heap, and then takes back its stores in another order.
json::array knot_and_undo(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  json::array program = knotted_heap(seed);
  json::array undo;
  for (json::value operation : program) {
    if (!operation.at(0).as_string().starts_with("set_")) continue;
    operation.as_array().back() = nullptr;
    undo.insert(undo.begin() + static_cast<std::ptrdiff_t>(random() % (undo.size() + 1)),
                operation);
  }
  program.insert(program.end(), undo.begin(), undo.end());
  return program;
}

BOOST_AUTO_TEST_SUITE(weak_explainer)

BOOST_AUTO_TEST_CASE(why_and_retained) {
  std::set<std::string> through_pairs;
  for_each_weak_heap([&](Both& both) {
    both.check_why_and_retained();
    for (const auto& [id, why] : whys(both.naive.heap())) {
      for (const json::value& step : why.at("path").as_array()) {
        if (!step.as_object().contains("table")) continue;
        through_pairs.insert(std::string(why.at("reason").as_string()) +
                             (step.at("object") == step.at("key") ? ", by key" : ", by table"));
      }
    }
  });
  BOOST_TEST(through_pairs.size() == 6);  // both ways, for each of the three reasons with a path
}

BOOST_AUTO_TEST_CASE(why_foretells_the_next_collection) {
  for_each_weak_heap([](Both& both) {
    const Ids by_minor = freed_by("minor", both.naive);
    const Ids by_major = freed_by("collect", both.naive);
    for (const auto& [id, object] : both.naive.heap().objects) {
      const json::value reason = both.engine.exec({"why", id_text(id)}).at("reason");
      BOOST_REQUIRE(by_minor.contains(id) == (reason == "garbage"));
      BOOST_REQUIRE(by_major.contains(id) != (reason == "reachable" || reason == "finalizer"));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_cut_works_and_has_no_reference_to_spare) {
  std::size_t largest = 0;
  for_each_weak_heap([&](Both& both) {
    const Links links = links_of(both.naive.heap());
    for (const auto& [id, object] : both.naive.heap().objects) {
      for (const char* near : {"object", "roots"}) {
        const json::array cut = both.engine.exec({"cut", id_text(id), near}).as_array();
        check_cut(cut, links, id);
        largest = std::max(largest, cut.size());
      }
    }
  });
  BOOST_TEST(largest >= 4);
}

BOOST_AUTO_TEST_CASE(weak_references_and_values_leave_a_cut_the_smallest) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 30; ++round) {
    Both both;
    both.build_random_graph(random, 5, 10);
    for (const char* field : {"a", "b", "c", "d"}) {
      both.exec({random() % 4 == 0 ? "set_value" : "set_weak", id_text(1 + random() % 5), field,
                 id_text(1 + random() % 5)});
    }
    const Links links = links_of(both.naive.heap());
    for (const auto& [id, object] : both.naive.heap().objects) {
      BOOST_REQUIRE_EQUAL(both.engine.exec({"cut", id_text(id)}), smallest_cut(links, id, false));
    }
  }
}

BOOST_AUTO_TEST_CASE(suspects_have_true_figures) {
  std::size_t suspects = 0;
  for_each_weak_heap([&](Both& both) {
    const NaiveHeap& heap = both.naive.heap();
    const Links links = links_of(heap);
    const json::array leaks = both.engine.exec({"leaks", 5}).as_array();
    std::int64_t previous = INT64_MAX;
    for (const json::value& suspect : leaks) {
      const model::Id id = id_of(suspect.at("object"));
      BOOST_REQUIRE_EQUAL(suspect.at("retained"), retained(heap, links, id));
      BOOST_REQUIRE_EQUAL(suspect.at("why"), whys(heap).at(id));
      BOOST_REQUIRE_LE(suspect.at("retained").at("bytes").as_int64(), previous);
      previous = suspect.at("retained").at("bytes").as_int64();
      ++suspects;
    }

    const json::value report = both.engine.exec(json::array{"explain"});
    BOOST_REQUIRE_EQUAL(report.at("reachable"), amount(heap, without(reachable(heap), {0})));
    for (const json::value& suspect : report.at("suspects").as_array()) check_remedy(suspect, heap);
  });
  BOOST_TEST(suspects >= 50);
}

BOOST_AUTO_TEST_CASE(a_remedy_frees_what_it_says) {
  std::size_t remedies = 0;
  for_each_weak_heap([&](Both& both) {
    const NaiveHeap& heap = both.naive.heap();
    const Links links = links_of(heap);
    for (const auto& [id, why] : whys(heap)) {
      const json::value report =
          both.engine.exec({"explain", json::object{{"object", id_text(id)}}});
      BOOST_REQUIRE_EQUAL(report.at("reason"), why.at("reason"));
      if (why.at("reason") != "reachable") continue;
      BOOST_REQUIRE_EQUAL(report.at("retained"), retained(heap, links, id));
      if (const auto slots = check_remedy(report, heap)) {
        check_cut(*slots, links, id);
        ++remedies;
      }
    }
  });
  BOOST_TEST(remedies >= 500);
}

BOOST_AUTO_TEST_CASE(a_report_gives_the_line_after_which_an_object_was_unreachable) {
  std::set<std::string> culprits;
  for (std::uint64_t seed = 0; seed < model::seed_count() / 2; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const json::array program = seed % 3 == 0
                                    ? model::generate_program(seed, 120, model::Features::weak)
                                    : knot_and_undo(seed);
    model::Model naive;
    std::string lab;
    std::map<model::Id, std::size_t> last_reachable_at;
    for (std::size_t line = 1; line <= program.size(); ++line) {
      lab += (line == 1 ? "[" : ",\n") + json::serialize(program[line - 1]);
      naive.exec(program[line - 1]);
      for (const model::Id id : reachable(naive.heap())) last_reachable_at[id] = line;
    }
    Session session;
    run_lab(session, "record true");
    BOOST_REQUIRE(run_lab(session, lab + "]").is_array());

    for (model::Id id = 1; id <= std::min<model::Id>(naive.heap().last_id, 60); ++id) {
      const std::size_t line = last_reachable_at[id];
      if (line == program.size()) continue;
      BOOST_TEST_INFO_SCOPE(id_text(id));
      const json::value report =
          run_lab(session, "explain {object: " + id_text(id) + "}").at(0).at("result");
      BOOST_REQUIRE_EQUAL(report.at("unreachable_at"),
                          line == 0 ? json::value() : json::value(line + 1));
      if (line != 0) culprits.emplace(program[line].at(0).as_string());
    }
  }
  for (const char* operation : {"set_global", "set_weak", "set_value", "set_ephemeron"}) {
    BOOST_TEST(culprits.contains(operation), operation << " should drop some object");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test::brute_force
