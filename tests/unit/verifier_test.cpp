// The verifier is only worth trusting if it fires, so each case breaks a sound heap in one way.

#include "gc/verifier.hpp"

#include <boost/test/unit_test.hpp>

#include "gc/runtime.hpp"

namespace hl {
namespace {

struct OldAndYoung {
  OldAndYoung() {
    heap.store(Scope::globals, name, runtime.allocator.allocate(8).value);
    BOOST_REQUIRE(!failed(runtime.collector.major(Cause::requested)));
    BOOST_REQUIRE(runtime.allocator.allocate(16).value == young);
    BOOST_REQUIRE(!find_corruption(heap));
  }

  std::string fault() const { return find_corruption(heap).value_or("nothing"); }

  Names names;
  Runtime runtime{names};
  Heap& heap = runtime.heap;
  Name name = names.intern("child");
  Ref old = Ref::first;
  Ref young = Ref::first + 1;
};

BOOST_FIXTURE_TEST_SUITE(verifier, OldAndYoung)

BOOST_AUTO_TEST_CASE(accepts_a_store_through_the_barrier) {
  heap.store(old, name, young);
  BOOST_TEST(fault() == "nothing");
}

BOOST_AUTO_TEST_CASE(names_parent_and_child_of_a_missed_barrier) {
  heap.field(heap.claim(old, name)).content = young;
  BOOST_TEST(fault() == "o1.child points at the young o2 but is not remembered");
}

BOOST_AUTO_TEST_CASE(finds_a_root_that_missed_the_barrier) {
  heap.roots.push_frame();
  heap.field(heap.claim(heap.roots.top(), name)).content = young;
  BOOST_TEST(fault() == "frame 1.child points at the young o2 but is not remembered");
}

BOOST_AUTO_TEST_CASE(finds_an_overwrite_that_missed_the_barrier) {
  heap.store(old, name, young);
  heap.field(heap.claim(old, name)).content = old;
  BOOST_TEST(fault() == "o1.child disagrees with the remembered set");
}

BOOST_AUTO_TEST_CASE(finds_a_remembered_local_of_a_popped_frame) {
  heap.roots.push_frame();
  heap.store(heap.roots.top(), name, young);
  heap.roots.pop_frame();
  BOOST_TEST(fault() == "a remembered place does not exist");
}

BOOST_AUTO_TEST_CASE(finds_a_dangling_reference) {
  heap.field(heap.claim(young, name)).content = young + 1;
  BOOST_TEST(fault() == "o2.child points past the heap");
}

BOOST_AUTO_TEST_CASE(finds_a_weak_reference_that_a_minor_would_miss) {
  heap.field(heap.claim(old, name)).content = Content::weak_reference(young);
  BOOST_TEST(fault() == "o1.child is weak, but no collection would look for it");
  heap.uses_weakness = true;
  BOOST_TEST(fault() == "o1.child points at the young o2 but is not remembered");
  heap.store(old, name, Content::weak_reference(young));
  BOOST_TEST(fault() == "nothing");
}

BOOST_AUTO_TEST_CASE(finds_a_variable_that_holds_a_value) {
  heap.store(Scope::globals, name, Content::of({"3", false}, names));
  BOOST_TEST(fault() == "globals.child is a variable, but holds no ordinary reference");
}

BOOST_AUTO_TEST_CASE(finds_a_broken_ephemeron) {
  heap.store(Ephemeron{old, old, old});
  BOOST_TEST(fault() == "nothing");
  Ephemeron& pair = heap.ephemerons.mentioning(Ref::first).front();
  pair.value = young;
  BOOST_TEST(fault() == "o1[o1] has a young object, but a minor would not read it");
  pair.key = young;
  BOOST_TEST(fault() == "o1[o2] is not found by its table and key");
  pair.table = young + 1;
  BOOST_TEST(fault() == "an ephemeron points outside the heap");
}

BOOST_AUTO_TEST_CASE(finds_wrong_byte_counts) {
  ++heap.old_bytes;
  BOOST_TEST(fault() == "the old objects' sizes do not add up to the old bytes");
  ++heap.used_bytes;
  BOOST_TEST(fault() == "the objects' sizes do not add up to the bytes in use");
}

BOOST_AUTO_TEST_CASE(finds_a_repeated_id) {
  heap.objects.header(young).id = 1;
  BOOST_TEST(fault() != "nothing");
}

BOOST_AUTO_TEST_CASE(finds_an_object_older_than_an_earlier_one) {
  heap.objects.header(runtime.allocator.allocate(8).value).age = 1;
  BOOST_TEST(fault() == "o3 is older than o2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl
