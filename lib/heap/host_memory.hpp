#pragma once

#include <boost/config.hpp>
#include <new>
#include <stdexcept>

namespace hl {

/// What `attempt` returns or, if the real machine has no memory for it, what `fallback` does. This
/// is the engine's only `catch`. WebAssembly has no exceptions, and stops instead.
template <class Attempt, class Fallback>
auto or_if_host_is_full(Attempt&& attempt, [[maybe_unused]] Fallback&& fallback) {
#ifdef BOOST_NO_EXCEPTIONS
  return attempt();
#else
  try {
    return attempt();
  } catch (const std::bad_alloc&) {
    return fallback();
  } catch (const std::length_error&) {  // a container's way to say the same
    return fallback();
  }
#endif
}

}  // namespace hl
