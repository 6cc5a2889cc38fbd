#pragma once

#include <cstdint>

namespace hl::test {

/// While one lives, the nth allocation fails: by `new` or by `realloc`, which are all that the
/// engine uses.
class FailingHost {
 public:
  FailingHost(std::uint64_t nth, bool and_all_after);
  ~FailingHost();
  FailingHost(const FailingHost&) = delete;
  FailingHost& operator=(const FailingHost&) = delete;

  static bool has_failed();
};

}  // namespace hl::test
