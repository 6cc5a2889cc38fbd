// The explainer against definitions worked out the slow way, on the naive model's heap.

#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>
#include <random>

#include "model/model.hpp"
#include "model/program_generator.hpp"
#include "support/checked_heap.hpp"

namespace hl::test {
namespace {

namespace json = boost::json;
using Ids = std::set<model::Id>;

struct Link {
  model::Id from;  // 0 for a root
  model::Id to;
  json::object slot;
};

/// Every reference, in visit order.
std::vector<Link> links_of(const model::NaiveHeap& heap) {
  std::vector<Link> links;
  for (const auto& [name, to] : heap.globals) links.push_back({0, to, {{"global", name}}});
  for (std::size_t depth = 1; depth <= heap.frames.size(); ++depth) {
    for (const auto& [name, to] : heap.frames[depth - 1]) {
      links.push_back({0, to, {{"frame", depth}, {"local", name}}});
    }
  }
  for (const auto& [id, object] : heap.objects) {
    for (const auto& [name, to] : object.fields) {
      links.push_back({id, to, {{"object", model::id_text(id)}, {"field", name}}});
    }
  }
  return links;
}

template <class IsCleared>
Ids reachable(const std::vector<Link>& links, IsCleared is_cleared) {
  Ids found{0};
  for (std::size_t before = 0; before != found.size();) {
    before = found.size();
    for (std::size_t at = 0; at < links.size(); ++at) {
      if (found.contains(links[at].from) && !is_cleared(at)) found.insert(links[at].to);
    }
  }
  return found;
}

std::optional<json::array> shortest_path(const std::vector<Link>& links, const Ids& starts,
                                         model::Id goal) {
  std::map<model::Id, json::array> paths;
  for (const model::Id start : starts) paths[start];
  for (std::deque<model::Id> queue(starts.begin(), starts.end()); !queue.empty();
       queue.pop_front()) {
    for (const Link& link : links) {
      if (link.from != queue.front() || paths.contains(link.to)) continue;
      (paths[link.to] = paths[link.from]).push_back(link.slot);
      queue.push_back(link.to);
    }
  }
  if (!paths.contains(goal)) return std::nullopt;
  paths[goal].push_back(json::object{{"object", model::id_text(goal)}});
  return paths[goal];
}

json::value why(const model::NaiveHeap& heap, const std::vector<Link>& links, model::Id goal) {
  Ids pending;
  Ids old;
  for (const auto& [id, object] : heap.objects) {
    if (object.finalizer && !object.finalized) pending.insert(id);
    if (object.old) old.insert(id);
  }
  const std::vector<std::pair<const char*, Ids>> rows{
      {"reachable", {0}},
      {"finalizer", pending},
      {"old", old.contains(goal) ? Ids{goal} : Ids{}},
      {"held by old", old},
      {"garbage", {goal}}};
  for (const auto& [reason, starts] : rows) {
    auto path = shortest_path(links, starts, goal);
    if (!path) continue;
    json::value root;
    if (starts.contains(0)) {
      root = path->front();
      path->erase(path->begin());
    }
    return {{"reason", reason}, {"root", root}, {"path", *path}};
  }
  return nullptr;
}

json::value retained(const model::NaiveHeap& heap, const std::vector<Link>& links,
                     model::Id object) {
  const Ids without = reachable(links, [&](std::size_t at) { return links[at].to == object; });
  Amount amount;
  for (const model::Id id : reachable(links, [](std::size_t) { return false; })) {
    if (!without.contains(id)) amount += {1, heap.objects.at(id).size};
  }
  return {{"objects", amount.objects}, {"bytes", amount.bytes}};
}

/// Tries every subset. Of the smallest, the one nearest the object leaves the most reachable.
json::value cut(const std::vector<Link>& links, model::Id object, bool near_roots) {
  std::pair<int, std::ptrdiff_t> best{64, 0};
  unsigned best_set = 0;
  for (unsigned set = 0; set < 1U << links.size(); ++set) {
    if (std::popcount(set) > best.first) continue;
    const Ids left = reachable(links, [&](std::size_t at) { return (set >> at & 1) != 0; });
    const std::pair rank(std::popcount(set), near_roots ? std::ssize(left) : -std::ssize(left));
    if (!left.contains(object) && rank < best) std::tie(best, best_set) = std::pair(rank, set);
  }
  json::array slots;
  for (std::size_t at = 0; at < links.size(); ++at) {
    if ((best_set >> at & 1) != 0) slots.push_back(links[at].slot);
  }
  return slots;
}

struct Both {
  void exec(const json::array& operation) {
    BOOST_REQUIRE_EQUAL(engine.exec(operation), naive.exec(operation));
  }

  /// Gives the reasons that came up.
  std::set<std::string> check_why_and_retained() {
    std::set<std::string> reasons;
    const std::vector<Link> links = links_of(naive.heap());
    for (const auto& [id, object] : naive.heap().objects) {
      const json::value expected = why(naive.heap(), links, id);
      BOOST_REQUIRE_EQUAL(engine.exec({"why", model::id_text(id)}), expected);
      BOOST_REQUIRE_EQUAL(engine.exec({"retained", model::id_text(id)}),
                          retained(naive.heap(), links, id));
      reasons.emplace(expected.at("reason").as_string());
    }
    return reasons;
  }

  void build_random_graph(std::mt19937_64& random, unsigned objects, unsigned references) {
    const auto any = [&] { return model::id_text(1 + random() % objects); };
    const auto name = [&] { return std::string(1, static_cast<char>('a' + random() % 8)); };
    exec({"push_frame"});
    for (unsigned count = 0; count < objects; ++count) exec({"alloc", 1 + random() % 100});
    exec({"set_global", name(), any()});
    for (unsigned count = 1; count < references; ++count) {
      const auto roll = random() % 12;
      roll < 2 ? exec({roll == 0 ? "set_global" : "set_local", name(), any()})
               : exec({"set_field", any(), name(), any()});
    }
  }

  CheckedHeap engine;
  model::Model naive;
};

BOOST_AUTO_TEST_CASE(why_and_retained_as_random_programs_run) {
  std::set<std::string> reasons;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Both both;
    std::size_t count = 0;
    for (const json::value& operation : model::generate_program(seed, 200)) {
      BOOST_REQUIRE_EQUAL(both.engine.exec(operation), both.naive.exec(operation));
      if (++count % 23 == 0 && both.naive.heap().objects.size() < 60)
        reasons.merge(both.check_why_and_retained());
    }
  }
  BOOST_TEST(reasons.size() == 5);
}

BOOST_AUTO_TEST_CASE(why_and_retained_on_tangled_graphs) {
  std::mt19937_64 random(1);
  for (unsigned round = 0; round < 120; ++round) {
    Both both;
    both.build_random_graph(random, 30, 35 + round / 2);
    BOOST_TEST(both.check_why_and_retained().contains("reachable"));
  }
}

BOOST_AUTO_TEST_CASE(cuts_on_small_graphs) {
  std::mt19937_64 random(2);
  std::size_t largest = 0;
  for (int round = 0; round < 120; ++round) {
    Both both;
    both.build_random_graph(random, 5, 12);
    const std::vector<Link> links = links_of(both.naive.heap());
    for (const auto& [id, object] : both.naive.heap().objects) {
      const json::value expected = cut(links, id, false);
      BOOST_REQUIRE_EQUAL(both.engine.exec({"cut", model::id_text(id)}), expected);
      BOOST_REQUIRE_EQUAL(both.engine.exec({"cut", model::id_text(id), "roots"}),
                          cut(links, id, true));
      largest = std::max(largest, expected.as_array().size());
    }
  }
  BOOST_TEST(largest >= 4);
}

}  // namespace
}  // namespace hl::test
