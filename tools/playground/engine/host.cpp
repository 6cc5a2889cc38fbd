// What the engine needs in order to run without exceptions, and a way for JavaScript to hear of
// progress, since it has no function pointers to pass.

#include <heaplab/heaplab.h>

#include <boost/throw_exception.hpp>
#include <cstdint>
#include <cstdlib>

#ifdef BOOST_NO_EXCEPTIONS
void boost::throw_exception(const std::exception&) { std::abort(); }
void boost::throw_exception(const std::exception&, const boost::source_location&) { std::abort(); }
#endif

extern "C" {

#ifdef __wasm__
[[clang::import_module("host"), clang::import_name("progress")]]
#endif
void host_progress(double share);

#ifdef __wasm__
// The C library's own asks for 64 KiB at a time, and each request may cost JavaScript a collection
// of its whole heap. This one grows by a quarter.
void* sbrk(intptr_t increment) {
  constexpr uint64_t page = 65536;
  static uint64_t used = __builtin_wasm_memory_size(0) * page;
  const uint64_t pages = __builtin_wasm_memory_size(0);
  const uint64_t wanted = (used + increment + page - 1) / page;
  const auto grow = [](uint64_t more) { return __builtin_wasm_memory_grow(0, more) != SIZE_MAX; };
  if (wanted > pages && !grow(wanted - pages + pages / 4) && !grow(wanted - pages)) {
    return reinterpret_cast<void*>(-1);
  }
  used += increment;
  return reinterpret_cast<void*>(used - increment);
}
#endif

void report_progress_to_host(heaplab* heap) {
  const auto report = [](void* /*user*/, uint64_t done, uint64_t total) {
    host_progress(total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total));
    return 0;
  };
  heaplab_set_progress(heap, report, nullptr);
}
}
