#include "explain/brute_force.hpp"

#include <bit>
#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>

namespace hl::test::brute_force {

namespace json = boost::json;

namespace {

/// The links that lead to each object found so far.
using Paths = std::map<model::Id, json::array>;

/// Searches breadth first from those of `starts` that are not yet in `paths`.
void extend(Paths& paths, const Links& links, const Ids& starts) {
  std::deque<model::Id> queue;
  for (const model::Id start : starts) {
    if (paths.try_emplace(start).second) queue.push_back(start);
  }
  for (; !queue.empty(); queue.pop_front()) {
    for (const Link& link : links) {
      if (link.from != queue.front() || !paths.contains(link.needs) || paths.contains(link.to)) {
        continue;
      }
      (paths[link.to] = paths[link.from]).push_back(link.slot);
      queue.push_back(link.to);
    }
  }
}

json::value why(const std::string& reason, json::array path, model::Id goal) {
  json::value root;
  if (reason == "reachable") {
    root = path.front();
    path.erase(path.begin());
  }
  path.push_back(json::object{{"object", model::id_text(goal)}});
  return {{"reason", reason}, {"root", root}, {"path", path}};
}

}  // namespace

Links links_of(const model::NaiveHeap& heap) {
  Links links;
  for (const auto& [name, to] : heap.globals) links.push_back({0, to, model::global_slot(name)});
  for (std::size_t depth = 1; depth <= heap.frames.size(); ++depth) {
    for (const auto& [name, to] : heap.frames[depth - 1]) {
      links.push_back({0, to, model::local_slot(depth, name)});
    }
  }
  for (const auto& [id, object] : heap.objects) {
    for (const auto& [name, to] : object.fields) {
      links.push_back({id, to, model::field_slot(id, name)});
    }
  }
  for (const auto& [table, object] : heap.objects) {
    for (const auto& [key, value] : object.ephemerons) {
      for (const auto& [from, other] : {std::pair(table, key), std::pair(key, table)}) {
        json::object slot = model::ephemeron_slot(table, key);
        slot["object"] = model::id_text(from);
        links.push_back({from, value, slot, other});
      }
    }
  }
  return links;
}

Ids reachable(const Links& links, const std::function<bool(std::size_t)>& is_cleared) {
  Ids found{0};
  for (std::size_t before = 0; before != found.size();) {
    before = found.size();
    for (std::size_t at = 0; at < links.size(); ++at) {
      const Link& link = links[at];
      if (!found.contains(link.from) || is_cleared(at)) continue;
      if (link.needs == 0 || found.contains(link.needs)) found.insert(link.to);
    }
  }
  return found;
}

Ids reachable(const model::NaiveHeap& heap) {
  return reachable(links_of(heap), [](std::size_t) { return false; });
}

json::value amount(const model::NaiveHeap& heap, const Ids& ids) {
  std::uint64_t bytes = 0;
  for (const model::Id id : ids) bytes += heap.objects.at(id).size;
  return {{"objects", ids.size()}, {"bytes", bytes}};
}

std::map<model::Id, json::value> whys(const model::NaiveHeap& heap) {
  Ids pending;
  Ids old;
  Ids all;
  for (const auto& [id, object] : heap.objects) {
    if (object.finalizer && !object.finalized) pending.insert(id);
    if (object.old) old.insert(id);
    all.insert(id);
  }
  const std::vector<std::pair<std::string, Ids>> rows{
      {"reachable", {0}}, {"finalizer", pending}, {"held by old", old}, {"garbage", all}};

  const Links links = links_of(heap);
  Paths paths;
  std::map<model::Id, json::value> answers;
  for (const auto& [reason, starts] : rows) {
    extend(paths, links, starts);
    for (const auto& [id, path] : paths) {
      if (id == 0 || answers.contains(id)) continue;
      answers[id] = why(reason == "held by old" && old.contains(id) ? "old" : reason, path, id);
    }
  }
  return answers;
}

json::value retained(const model::NaiveHeap& heap, const Links& links, model::Id object) {
  Ids lost = reachable(links, [](std::size_t) { return false; });
  for (const model::Id id :
       reachable(links, [&](std::size_t at) { return links[at].to == object; })) {
    lost.erase(id);
  }
  return amount(heap, lost);
}

/// Tries every subset. Of the smallest, the one nearest the object leaves the most reachable.
json::value smallest_cut(const Links& links, model::Id object, bool near_roots) {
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

void Both::exec(const json::array& operation) {
  BOOST_REQUIRE_EQUAL(engine.exec(operation), naive.exec(operation));
}

std::set<std::string> Both::check_why_and_retained() {
  std::set<std::string> reasons;
  const Links links = links_of(naive.heap());
  for (const auto& [id, expected] : whys(naive.heap())) {
    BOOST_TEST_INFO_SCOPE(model::id_text(id));
    BOOST_REQUIRE_EQUAL(engine.exec({"why", model::id_text(id)}), expected);
    BOOST_REQUIRE_EQUAL(engine.exec({"retained", model::id_text(id)}),
                        retained(naive.heap(), links, id));
    reasons.emplace(expected.at("reason").as_string());
  }
  return reasons;
}

void Both::build_random_graph(std::mt19937_64& random, unsigned objects, unsigned references) {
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

}  // namespace hl::test::brute_force
