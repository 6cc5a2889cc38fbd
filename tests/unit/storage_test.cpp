#include <boost/test/unit_test.hpp>
#include <random>

#include "gc/runtime.hpp"
#include "support/checked_heap.hpp"

namespace hl::test {
namespace {

BOOST_AUTO_TEST_SUITE(storage)

BOOST_AUTO_TEST_CASE(sparse_ids_are_found_as_objects_come_and_go) {
  Names names;
  Runtime runtime(names);
  Heap& heap = runtime.heap;
  std::mt19937_64 random(1);
  std::vector<bool> kept{false};
  for (int round = 0; round < 6; ++round) {
    for (int count = 0; count < 5000; ++count) {
      const Ref slot = runtime.allocator.allocate(8).value;
      kept.push_back(random() % (1 + round * 7) == 0);
      if (kept.back()) heap.store(Scope::globals, names.intern(std::to_string(kept.size())), slot);
    }
    const Id dropped = 1 + round * 100;
    heap.store(Scope::globals, names.intern(std::to_string(dropped + 1)), Ref::null);
    kept[dropped] = false;
    BOOST_REQUIRE(!failed(runtime.collector.major(Cause::requested)));
    for (Id id = 1; id < kept.size(); ++id) {
      BOOST_REQUIRE_EQUAL(heap.objects.id(heap.objects.find(id)), kept[id] ? id : 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(names_of_every_length_stay_distinct) {
  Names names;
  std::vector<std::string> texts;
  for (std::size_t length = 1; length <= 10; ++length) {
    texts.emplace_back(length, '\0');
    for (std::size_t at = 0; at < length; ++at) texts.emplace_back(length, '\0')[at] = '\xff';
  }
  for (const std::string& text : texts) names.intern(text);
  for (const std::string& text : texts) BOOST_TEST(names.text(names.find(text)) == text);
}

BOOST_AUTO_TEST_CASE(unused_names_and_positions_are_reclaimed) {
  CheckedHeap heap;
  heap.run(
      {{"alloc", 8, "revive:saved"}, {"set_field", "o1", "kept", "o1"}, {"label", "o1", "Type"}});
  for (int round = 0; round < 20'000; ++round) {
    const std::string name = "name" + std::to_string(round);
    heap.run({{"set_field", "o1", name, "o1"},
              {"set_global", name, "o1"},
              {"set_field", "o1", name, nullptr},
              {"set_global", name, nullptr}});
  }
  BOOST_TEST(heap.session().heap().names.bound() < 2000);
  BOOST_TEST(heap.session().heap().fields(Scope::globals).all().size() == 2);
  const boost::json::value object = heap.exec({"inspect", "o1"});
  BOOST_TEST(object.at("label") == "Type");
  BOOST_TEST(object.at("finalizer") == "revive:saved");
  BOOST_TEST(object.at("fields").at("kept") == "o1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
