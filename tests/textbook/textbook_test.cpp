#include <boost/json/value_from.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>
#include <functional>
#include <random>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "support/checked_heap.hpp"
#include "support/lab_answers.hpp"
#include "textbook/layout.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;
using model::NaiveHeap;
using Ids = std::vector<model::Id>;

constexpr std::array collectors{"mark-sweep", "compacting", "copying", "counting", "incremental"};

// Packed, these sit at 0, 8, 24, 48, 80 and 120, and end at 168. o2 and o3 are garbage.
constexpr std::string_view diamond = R"(
  alloc 8 as A
  alloc 16
  alloc 24
  alloc 32
  alloc 40
  alloc 48
  set_global g o1
  set_field o1 right o4
  set_field o1 left o5
  set_field o5 next o6
  set_field o4 next o6
  set_field o2 next o3
)";

constexpr std::string_view list_of_three = "chain 3 8\nset_global g o1";

json::value answer_to(std::string_view setup, const std::string& line) {
  return last_result(std::string(setup) + "\n" + line);
}

/// Checks the keys that `expected` has, each in full.
void check_answer(std::string_view setup, const std::string& line, std::string_view expected) {
  const json::value answer = answer_to(setup, line);
  BOOST_TEST_CONTEXT(line) {
    BOOST_REQUIRE_MESSAGE(answer.is_object(), answer);
    const json::value wanted = json::parse(expected);
    for (const auto& [key, value] : wanted.as_object()) BOOST_CHECK_EQUAL(answer.at(key), value);
  }
}

/// The steps of an answer, as "copy o1 to=8, scan o1".
std::string outline(const json::value& answer, std::initializer_list<const char*> keys = {}) {
  std::string text;
  for (const json::value& step : answer.at("steps").as_array()) {
    text += (text.empty() ? "" : ", ") + std::string(step.at("event").as_string());
    if (const json::value* object = step.as_object().if_contains("object")) {
      text += " " + std::string(object->as_string());
    }
    for (const char* key : keys) {
      const json::value* number = step.as_object().if_contains(key);
      if (number != nullptr) text += " " + std::string(key) + "=" + json::serialize(*number);
    }
  }
  return text;
}

BOOST_AUTO_TEST_SUITE(worked_examples)

BOOST_AUTO_TEST_CASE(mark_sweep) {
  check_answer(diamond, "simulate mark-sweep", R"({
      "visited": ["o1", "o5", "o6", "o4"], "freed": ["o2", "o3"], "holes": [[8, 40]],
      "addresses": {"o1": 0, "o4": 48, "o5": 80, "o6": 120}})");
  BOOST_TEST(outline(answer_to(diamond, "simulate mark-sweep")) ==
             "mark o1, mark o5, mark o6, mark o4, skip o6, "
             "keep o1, free o2, free o3, keep o4, keep o5, keep o6");
  BOOST_TEST(outline(answer_to(diamond, "simulate mark-sweep {order: breadth}"))
                 .starts_with("mark o1, scan o1, mark o5, mark o4, scan o5, mark o6, scan o4, "
                              "skip o6, scan o6, keep o1"));
  check_answer(diamond, "simulate mark-sweep {base: 1000, header: 4}", R"({
      "holes": [[1012, 48]], "addresses": {"o1": 1000, "o4": 1060, "o5": 1096, "o6": 1140}})");
}

BOOST_AUTO_TEST_CASE(compacting) {
  check_answer(diamond, "simulate compacting {order: breadth}", R"({
      "visited": ["o1", "o5", "o4", "o6"], "freed": ["o2", "o3"],
      "addresses": {"o1": 0, "o4": 8, "o5": 40, "o6": 80}})");
  BOOST_TEST(outline(answer_to(diamond, "simulate compacting"), {"to"})
                 .ends_with("forward o1 to=0, free o2, free o3, forward o4 to=8, forward o5 to=40, "
                            "forward o6 to=80, update o5 to=40, update o4 to=8, update o6 to=80, "
                            "update o6 to=80, move o4 to=8, move o5 to=40, move o6 to=80"));
}

BOOST_AUTO_TEST_CASE(copying) {
  BOOST_TEST(outline(answer_to(diamond, "simulate copying"), {"scan", "free"}) ==
             "copy o1 scan=168 free=176, scan o1 scan=168 free=176, copy o5 scan=168 free=216, "
             "copy o4 scan=168 free=248, scan o5 scan=176 free=248, copy o6 scan=176 free=296, "
             "scan o4 scan=216 free=296, update o6 scan=216 free=296, scan o6 scan=248 free=296, "
             "free o2, free o3");
  check_answer(diamond, "simulate copying {order: depth, to_space: 500, header: 2}",
               R"({"addresses": {"o1": 500, "o5": 510, "o6": 552, "o4": 602}})");
}

BOOST_AUTO_TEST_CASE(to_space_may_have_addresses_of_its_own) {
  check_answer(diamond, "simulate copying {to_space: 0}",
               R"({"addresses": {"o1": 0, "o5": 8, "o4": 48, "o6": 80}})");
  const auto is_remarked_on = [](const std::string& options) {
    const json::value answer =
        answer_to(diamond, "simulate copying {table: true, " + options + "}");
    return contains(answer.at("text").as_string(), "a separate memory");
  };
  BOOST_TEST(is_remarked_on("to_space: 167"));
  BOOST_TEST(!is_remarked_on("to_space: 168"));
  BOOST_TEST(is_remarked_on("to_space: 0, base: 127"));
  BOOST_TEST(!is_remarked_on("to_space: 0, base: 128"));
}

BOOST_AUTO_TEST_CASE(placed_objects) {
  const std::string placed = " {addresses: {A: 300, o2: 308, o3: 10, o4: 40, o5: 200, o6: 100}}";
  check_answer(diamond, "simulate mark-sweep" + placed, R"({"freed": ["o2", "o3"],
      "holes": [[0, 40], [72, 28], [148, 52], [240, 60], [308, 16]]})");
  check_answer(diamond, "simulate compacting" + placed,
               R"({"addresses": {"o4": 0, "o6": 32, "o5": 80, "o1": 120}})");
  check_answer(diamond, "simulate copying" + placed,
               R"({"addresses": {"o1": 324, "o5": 332, "o4": 372, "o6": 404}})");
}

BOOST_AUTO_TEST_CASE(holes_merge_across_an_empty_object) {
  textbook::Layout layout;  // only an imported snapshot has such objects
  layout.by_address = {Ref{1}, Ref{2}, Ref{3}};
  layout.address = layout.size = PerNode<Bytes>(Ref{4}, 8);
  layout.address[Ref{1}] = layout.size[Ref{2}] = 0;
  layout.end = 16;
  PerNode<bool> kept(Ref{4}, false);
  kept[Ref{2}] = true;
  const std::vector<textbook::Hole> holes = layout.holes(kept);
  BOOST_REQUIRE(holes.size() == 1);
  BOOST_TEST(holes.front().size == 16);
}

BOOST_AUTO_TEST_CASE(counting) {
  const std::string setup = "chain 5 8\nset_field o3 back o2\nset_global g o5";
  check_answer(setup, "simulate counting", R"({"freed": ["o1"], "leaked": ["o2", "o3", "o4"],
      "counts": {"o2": 1, "o3": 1, "o4": 1, "o5": 2}})");
  BOOST_TEST(
      outline(answer_to("chain 2 8\nset_field o1 again o2", "simulate counting"), {"count"}) ==
      "count o1 count=0, count o2 count=2, free o1, "
      "decrement o2 count=1, decrement o2 count=0, free o2");
}

json::value incremental(const std::string& barrier, const std::string& script) {
  return answer_to(list_of_three,
                   "simulate incremental {barrier: " + barrier + ", script: [" + script + "]}");
}

BOOST_AUTO_TEST_CASE(each_barrier_saves_the_lost_object_its_own_way) {
  const std::string hide = "[scan], [set_field, o1, x, o3], [set_field, o2, next, null]";
  const std::string start = "grey o1, scan o1, grey o2, black o1, store, ";
  BOOST_TEST(outline(incremental("none", hide)) == start + "store, scan o2, black o2, free o3");
  BOOST_TEST(json::serialize(incremental("none", hide).at("lost")) == R"(["o3"])");
  BOOST_TEST(outline(incremental("dijkstra", hide)) ==
             start + "barrier o3, store, scan o2, black o2, scan o3, black o3");
  BOOST_TEST(outline(incremental("yuasa", hide)) ==
             start + "store, barrier o3, scan o2, black o2, scan o3, black o3");
  BOOST_TEST(outline(incremental("steele", hide)) ==
             start +
                 "barrier o1, store, scan o2, black o2, scan o1, grey o3, black o1, "
                 "scan o3, black o3");
}

BOOST_AUTO_TEST_CASE(barriers_differ_in_what_floats) {
  const auto floating = [](const std::string& barrier, const std::string& script) {
    return json::serialize(incremental(barrier, script).at("floating"));
  };
  const std::string drop = "[set_field, o2, next, null]";
  BOOST_TEST(floating("yuasa", drop) == R"(["o3"])");
  BOOST_TEST(floating("dijkstra", drop) == "[]");
  const std::string store_and_drop = "[set_field, o2, next, o3], " + drop;  // a white source
  BOOST_TEST(floating("dijkstra", store_and_drop) == R"(["o3"])");
  BOOST_TEST(floating("steele", store_and_drop) == "[]");
}

BOOST_AUTO_TEST_CASE(steps_name_their_references) {
  check_answer("alloc 8\npush_frame\nset_local v o1",
               "simulate incremental {script: [[scan], [scan], [set_field, o1, f, o1]]}",
               R"({"steps": [
      {"event": "grey", "object": "o1", "from": {"frame": 1, "local": "v"}},
      {"event": "scan", "object": "o1"}, {"event": "black", "object": "o1"},
      {"event": "store", "slot": {"object": "o1", "field": "f"}, "value": "o1", "previous": null}]})");
}

BOOST_AUTO_TEST_CASE(an_empty_heap) {
  for (const std::string collector : collectors) {
    check_answer("", "simulate " + collector, R"({"freed": [], "steps": []})");
  }
  BOOST_TEST(last_result("compare").at("collectors").as_array().size() == 7);
}

BOOST_AUTO_TEST_CASE(comparison) {
  // o1 is old garbage, o2 is alive, o3 and o4 are a dead cycle, and o5 has a finalizer.
  const json::value answer = answer_to(
      "alloc 1\nset_global g o1\ncollect\nalloc 2\nset_global g o2\nchain 2 4\n"
      "set_field o4 next o3\nalloc 16 log",
      "compare");
  std::string rows;
  for (const json::value& row : answer.at("collectors").as_array()) {
    for (const auto& column : row.as_object()) rows += json::serialize(column.value()) + " ";
  }
  BOOST_TEST(rows == R"("mark-sweep" 4 25 0 1 0 1 "compacting" 4 25 0 1 2 0 )"
                     R"("copying" 4 25 0 1 2 0 "counting" 2 17 2 2 0 1 )"
                     R"("incremental" 4 25 0 1 0 1 "minor" 2 8 2 2 16 0 "major" 3 9 1 2 18 0 )");
}

BOOST_AUTO_TEST_CASE(bad_options) {
  for (const char* line : {
           "simulate marksweep",
           "simulate mark-sweep {order: random}",
           "simulate mark-sweep {colour: red}",
           "simulate mark-sweep {to_space: 0}",
           "simulate mark-sweep {base: -1}",
           "simulate mark-sweep {header: 8.0}",
           "simulate mark-sweep {table: 1}",
           "simulate counting {order: depth}",
           "simulate copying {to_space: \"8\"}",
           "simulate copying {barrier: none}",
           "simulate compacting {addresses: [0, 8]}",
           "simulate compacting {addresses: {o1: 0}}",
           "simulate compacting {addresses: {o1: 0, A: 8}}",
           "simulate compacting {addresses: {o1: 0, o3: 8}}",
           "simulate compacting {addresses: {o1: 0, o2: 7}}",
           "simulate compacting {addresses: {o1: 0, o2: 8}, header: 1}",
           "simulate compacting {addresses: {o1: 0, o2: 8}, base: 1}",
           "simulate incremental {barrier: baker}",
           "simulate incremental {script: scan}",
           "simulate incremental {script: [scan]}",
           "simulate incremental {script: [[]]}",
           "simulate incremental {script: [[scan, o1]]}",
           "simulate incremental {script: [[set_field, o1, f]]}",
           "simulate incremental {script: [[set_field, o1, \"\", o1]]}",
           "simulate incremental {script: [[set_field, null, f, o1]]}",
           "simulate incremental {script: [[set_field, o1, f, o2]]}",
           "simulate incremental {script: [[set_field, o2, f, null]]}",
           "simulate incremental {script: [[set_field, o1, f, o3]]}",
           "compare {order: depth}",
       }) {
    BOOST_TEST(answer_to("alloc 8 as A\nalloc 8\nset_global g A", line) == "error: invalid setting",
               line);
  }
}

BOOST_AUTO_TEST_CASE(limits) {
  BOOST_TEST(answer_to(list_of_three, "simulate compacting {base: 9007199254740967}").is_object());
  for (const char* line : {"simulate compacting {base: 9007199254740968}",
                           "simulate copying {to_space: 9007199254740968}"}) {
    BOOST_TEST(answer_to(list_of_three, line) == "error: too large", line);
  }
  for (const std::string collector : collectors) {
    Session session;
    run_lab(session, "chain 100 8\nset_global g o1");
    session.set_quota(R"({"work": 150})");
    BOOST_TEST(session.exec_json(R"([["simulate", ")" + collector +
                                 R"("], ["get_global", "g"]])") == R"(["error: too large","o1"])");
  }
}

BOOST_AUTO_TEST_CASE(a_table_stops_at_500_steps) {
  const json::value answer = last_result("chain 600 8\nsimulate mark-sweep {table: true}");
  BOOST_TEST(answer.at("steps").as_array().size() == 500);
  BOOST_TEST(answer.at("steps").at(0).at("text") == "Free o1: it is not marked.");
  BOOST_TEST(answer.at("steps_left_out") == 100);
  BOOST_TEST(answer.at("freed").as_array().size() == 600);
}

BOOST_AUTO_TEST_CASE(a_long_list_does_not_overflow_the_stack) {
  Session session;
  run_lab(session, "chain 100000 8\nset_global g o1");
  for (const std::string collector : {"mark-sweep", "copying"}) {
    const std::string request =
        R"([["simulate", ")" + collector + R"(", {"order": "depth", "table": true}]])";
    BOOST_TEST(contains(session.exec_json(request), R"("freed":[])"));
  }
  BOOST_TEST(run_lab(session, "compare").at(0).at("result").is_object());
  const json::value dropped = run_lab(session, "set_global g null\ncompare").at(1).at("result");
  for (const json::value& row : dropped.at("collectors").as_array()) {
    BOOST_TEST(row.at("freed") == 100000);
  }
}

BOOST_AUTO_TEST_SUITE_END()

Ids ids_in(const json::value& list) {
  Ids ids;
  for (const json::value& id : list.as_array()) ids.push_back(parse_id(id.as_string()));
  return ids;
}

bool has(const Ids& ids, model::Id id) { return std::ranges::find(ids, id) != ids.end(); }

Ids ids_where(const NaiveHeap& heap, const std::function<bool(model::Id)>& test) {
  Ids ids;
  for (const auto& [id, object] : heap.objects) {
    if (test(id)) ids.push_back(id);
  }
  return ids;
}

Ids depth_first(const NaiveHeap& heap) {
  Ids seen;
  const std::function<void(model::Id)> visit = [&](model::Id id) {
    if (has(seen, id)) return;
    seen.push_back(id);
    for (const auto& [name, target] : heap.objects.at(id).fields) visit(target);
  };
  for (const model::Id root : heap.root_targets()) visit(root);
  return seen;
}

Ids breadth_first(const NaiveHeap& heap) {
  Ids seen;
  const Ids roots = heap.root_targets();
  for (std::deque queue(roots.begin(), roots.end()); !queue.empty(); queue.pop_front()) {
    if (has(seen, queue.front())) continue;
    seen.push_back(queue.front());
    for (const auto& [name, target] : heap.objects.at(seen.back()).fields) queue.push_back(target);
  }
  return seen;
}

Ids garbage_in(const NaiveHeap& heap) {
  const Ids reachable = depth_first(heap);
  return ids_where(heap, [&](model::Id id) { return !has(reachable, id); });
}

/// Runs random programs, and calls `check` every so often. The engine must go on agreeing with the
/// model, which shows that `check` changed nothing.
void on_random_heaps(const std::function<void(CheckedHeap&, const NaiveHeap&)>& check) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    CheckedHeap engine;
    model::Model naive;
    std::size_t done = 0;
    for (const json::value& operation : model::generate_program(seed, 300)) {
      BOOST_REQUIRE_EQUAL(engine.exec(operation), naive.exec(operation));
      // Larger heaps leave no addresses for to-space.
      const bool fits = naive.heap().used_bytes() < model::kMostBytes / 4;
      if (++done % 40 == 0 && fits) check(engine, naive.heap());
    }
  }
}

json::value simulate(CheckedHeap& engine, const char* collector, json::object options = {}) {
  return engine.exec(json::array{"simulate", collector, std::move(options)});
}

constexpr std::uint64_t base = 100;
constexpr std::uint64_t header = 3;

json::object packed(const NaiveHeap& heap, const Ids& ids, std::uint64_t address) {
  json::object addresses;
  for (const model::Id id : ids) {
    addresses[id_text(id)] = address;
    address += heap.objects.at(id).size + header;
  }
  return addresses;
}

void check_tracing_collectors(CheckedHeap& engine, const NaiveHeap& heap, const char* order,
                              const Ids& visited) {
  const Ids garbage = garbage_in(heap);
  const auto run = [&](const char* collector) {
    json::value answer =
        simulate(engine, collector, {{"order", order}, {"base", base}, {"header", header}});
    BOOST_REQUIRE(ids_in(answer.at("freed")) == garbage);
    BOOST_REQUIRE(ids_in(answer.at("visited")) == visited);
    return answer;
  };

  json::object unmoved;
  std::vector<std::array<std::uint64_t, 2>> holes;
  std::uint64_t end = base;
  bool is_in_hole = false;
  for (const auto& [id, object] : heap.objects) {
    const bool was_in_hole = std::exchange(is_in_hole, has(garbage, id));
    if (is_in_hole && !was_in_hole) holes.push_back({end, 0});
    if (is_in_hole) holes.back()[1] += object.size + header;
    if (!is_in_hole) unmoved[id_text(id)] = end;
    end += object.size + header;
  }
  const json::value swept = run("mark-sweep");
  BOOST_REQUIRE(swept.at("addresses") == unmoved);
  BOOST_REQUIRE(swept.at("holes") == json::value_from(holes));

  const Ids survivors = ids_where(heap, [&](model::Id id) { return has(visited, id); });
  BOOST_REQUIRE(run("compacting").at("addresses") == packed(heap, survivors, base));
  BOOST_REQUIRE(run("copying").at("addresses") == packed(heap, visited, end));
}

std::size_t references_to(const NaiveHeap& heap, model::Id id) {
  std::size_t count = std::ranges::count(heap.root_targets(), id);
  for (const auto& [source, object] : heap.objects) {
    for (const auto& [name, target] : object.fields) count += target == id ? 1 : 0;
  }
  return count;
}

/// Scans, stores and moves of a reference among the reachable objects. Applies them to `heap`.
json::array random_script(NaiveHeap& heap, std::mt19937_64& random) {
  const Ids reachable = depth_first(heap);
  json::array script;
  const auto any = [&] { return reachable[random() % reachable.size()]; };
  const auto store = [&](model::Id object, const std::string& field, model::Reference target) {
    script.push_back(json::array{"set_field", id_text(object), field,
                                 target ? json::value(id_text(*target)) : json::value()});
    model::store(heap.objects.at(object).fields, field, target);
  };
  for (int turn = 0; turn < 12 && !reachable.empty(); ++turn) {
    const model::Id object = any();
    const model::Slots& fields = heap.objects.at(object).fields;
    if (random() % 2 == 0) script.push_back(json::array(1, "scan"));
    if (fields.empty() || random() % 4 == 0) {
      store(object, "next", any());
      continue;
    }
    const auto [name, target] = *fields.begin();
    if (random() % 4 != 0) store(any(), "moved", target);
    store(object, name, std::nullopt);
  }
  return script;
}

BOOST_AUTO_TEST_SUITE(random_heaps)

BOOST_AUTO_TEST_CASE(tracing_collectors_free_exactly_the_unreachable) {
  int orders_differed = 0;
  on_random_heaps([&](CheckedHeap& engine, const NaiveHeap& heap) {
    check_tracing_collectors(engine, heap, "depth", depth_first(heap));
    check_tracing_collectors(engine, heap, "breadth", breadth_first(heap));
    orders_differed += depth_first(heap) != breadth_first(heap) ? 1 : 0;
  });
  BOOST_TEST(orders_differed > 10);
}

BOOST_AUTO_TEST_CASE(counts_are_the_references_that_remain) {
  std::size_t leaked = 0;
  on_random_heaps([&](CheckedHeap& engine, const NaiveHeap& heap) {
    NaiveHeap rest = heap;
    for (bool shrank = true; shrank;) {
      shrank = false;
      for (const model::Id id : garbage_in(rest)) {
        if (references_to(rest, id) == 0) shrank = rest.objects.erase(id) == 1;
      }
    }
    json::object counts;
    for (const auto& [id, object] : rest.objects) counts[id_text(id)] = references_to(rest, id);

    const json::value answer = simulate(engine, "counting");
    BOOST_REQUIRE(answer.at("counts") == counts);
    BOOST_REQUIRE(ids_in(answer.at("leaked")) == garbage_in(rest));
    BOOST_REQUIRE(ids_in(answer.at("freed")) ==
                  ids_where(heap, [&](model::Id id) { return !rest.objects.contains(id); }));
    leaked += garbage_in(rest).size();
  });
  BOOST_TEST(leaked > 0);
}

BOOST_AUTO_TEST_CASE(only_marking_without_a_barrier_loses_objects) {
  std::mt19937_64 random(1);
  std::set<std::string> losers;
  on_random_heaps([&](CheckedHeap& engine, const NaiveHeap& heap) {
    NaiveHeap after = heap;
    const json::array script = random_script(after, random);
    const Ids garbage = garbage_in(after);
    for (const std::string barrier : {"dijkstra", "steele", "yuasa", "none"}) {
      const json::value answer =
          simulate(engine, "incremental", {{"barrier", barrier}, {"script", script}});
      const Ids freed = ids_in(answer.at("freed"));
      const Ids lost =
          ids_where(heap, [&](model::Id id) { return has(freed, id) && !has(garbage, id); });
      const Ids floating =
          ids_where(heap, [&](model::Id id) { return !has(freed, id) && has(garbage, id); });
      BOOST_REQUIRE(ids_in(answer.at("lost")) == lost && ids_in(answer.at("floating")) == floating);
      // Yuasa's barrier keeps a snapshot of the beginning.
      BOOST_REQUIRE(barrier != "yuasa" || freed == garbage_in(heap));
      if (!lost.empty()) losers.insert(barrier);
    }
  });
  BOOST_TEST(losers == std::set<std::string>{"none"});
}

BOOST_AUTO_TEST_CASE(compare_foretells_the_real_collections_and_nothing_leaves_a_trace) {
  on_random_heaps([](CheckedHeap& engine, const NaiveHeap& heap) {
    const json::array state =
        json::parse(R"([["events"], ["live"], ["roots"], ["stats"], ["gen_stats"],
                        ["finalizer_log"]])")
            .as_array();
    const json::array before = engine.run(state);
    engine.exec({"trace", true});
    for (const char* collector : collectors) simulate(engine, collector, {{"table", true}});
    const json::value rows = engine.exec(json::array(1, "compare")).at("collectors");
    BOOST_REQUIRE(engine.run(state) == before);
    engine.exec({"trace", false});

    BOOST_REQUIRE(rows.at(0).at("freed") == garbage_in(heap).size());
    BOOST_REQUIRE(rows.at(5).at("freed") == NaiveHeap(heap).collect_minor().size());
    BOOST_REQUIRE(rows.at(6).at("freed") == NaiveHeap(heap).collect_major().size());
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
