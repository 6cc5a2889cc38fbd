// Boost.System 1.81 names std::mutex even when told that there are no threads, and a libc++ built
// without threads has none.
#pragma once

#include <mutex>

#ifdef _LIBCPP_HAS_NO_THREADS
namespace std {
struct mutex {
  void lock() {}
  void unlock() {}
};
}  // namespace std
#endif
