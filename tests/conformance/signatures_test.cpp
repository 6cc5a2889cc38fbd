// The released ABI, written out apart from the header. A function that goes, or changes its
// signature, fails to link or to compile here. Add new ones, and never edit one.
#include <heaplab/heaplab.h>

#include <boost/test/unit_test.hpp>
#include <type_traits>

namespace {

template <class Released, class Declared>
bool is_exported_as(Declared* function) {
  static_assert(std::is_same_v<Released, Declared>);
  Declared* volatile linked = function;
  return linked != nullptr;
}

}  // namespace

BOOST_AUTO_TEST_CASE(released_functions_keep_their_signatures) {
  using Text = const char*;
  using Report = int (*)(void*, uint64_t, uint64_t);
  BOOST_TEST(is_exported_as<heaplab*()>(heaplab_new));
  BOOST_TEST(is_exported_as<Text(heaplab*, Text)>(heaplab_exec_json));
  BOOST_TEST(is_exported_as<void(heaplab*)>(heaplab_free));
  BOOST_TEST(is_exported_as<Text()>(heaplab_version));
  BOOST_TEST(is_exported_as<Text(heaplab*, Text, size_t)>(heaplab_exec_lab));
  BOOST_TEST(is_exported_as<Text(heaplab*, Text, size_t, Text)>(heaplab_run_lab));
  BOOST_TEST(is_exported_as<Text(heaplab*, Text, const void*, size_t)>(heaplab_import));
  BOOST_TEST(is_exported_as<Text(heaplab*, Text)>(heaplab_set_quota));
  BOOST_TEST(is_exported_as<void(heaplab*, Report, void*)>(heaplab_set_progress));
}
