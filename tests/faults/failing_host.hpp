#pragma once

#include <cstddef>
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

/// While one lives, any allocation of more than `most_bytes` at once fails.
class SmallHost {
 public:
  explicit SmallHost(std::size_t most_bytes);
  ~SmallHost();
  SmallHost(const SmallHost&) = delete;
  SmallHost& operator=(const SmallHost&) = delete;
};

/// While one lives, the nth `new` throws something other than std::bad_alloc, as a bug would.
class Bug : FailingHost {
 public:
  explicit Bug(std::uint64_t nth);
  ~Bug();
  Bug(const Bug&) = delete;
  Bug& operator=(const Bug&) = delete;
};

}  // namespace hl::test
