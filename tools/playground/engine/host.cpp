// What the engine needs in order to run without exceptions, and a way for JavaScript to hear of
// progress, since it has no function pointers to pass.

#include <heaplab/heaplab.h>

#include <boost/throw_exception.hpp>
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

void report_progress_to_host(heaplab* heap) {
  const auto report = [](void* /*user*/, uint64_t done, uint64_t total) {
    host_progress(total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total));
    return 0;
  };
  heaplab_set_progress(heap, report, nullptr);
}
}
