#pragma once

#include <boost/config.hpp>
#include <new>
#include <stdexcept>

#include "support/error.hpp"

namespace hl {

/// What `attempt()` returns or, if it throws, what `recover(error)` does. This is the engine's only
/// `catch`. Lack of host memory is the one exception that is expected; any other is a bug, which
/// still must not end the host. WebAssembly has no exceptions, and stops instead.
template <class Attempt, class Recover>
auto guarded(Attempt&& attempt, [[maybe_unused]] Recover&& recover) {
#ifdef BOOST_NO_EXCEPTIONS
  return attempt();
#else
  try {
    return attempt();
  } catch (const std::bad_alloc&) {
    return recover(Error::host_out_of_memory);
  } catch (const std::length_error&) {  // a container's way to say the same
    return recover(Error::host_out_of_memory);
  } catch (...) {
    return recover(Error::internal);
  }
#endif
}

/// The error that `attempt` returns, or the one that stands for what it throws.
template <class Attempt>
Error guarded(Attempt&& attempt) {
  return guarded(attempt, [](Error error) { return error; });
}

}  // namespace hl
