#include "faults/failing_host.hpp"

#include <cstdlib>
#include <new>

namespace {

struct Unforeseen {};

bool armed = false;
bool keeps_failing = false;
std::uint64_t allocations = 0;
std::uint64_t failing_one = 0;
std::size_t largest_block = SIZE_MAX;
bool is_bug = false;

bool refuses(std::size_t bytes) {
  if (bytes > largest_block) return true;
  if (!armed) return false;
  ++allocations;
  return keeps_failing ? allocations >= failing_one : allocations == failing_one;
}

}  // namespace

hl::test::FailingHost::FailingHost(std::uint64_t nth, bool and_all_after) {
  allocations = 0;
  failing_one = nth;
  keeps_failing = and_all_after;
  armed = true;
}
hl::test::FailingHost::~FailingHost() { armed = false; }
bool hl::test::FailingHost::has_failed() { return allocations >= failing_one; }

hl::test::SmallHost::SmallHost(std::size_t most_bytes) { largest_block = most_bytes; }
hl::test::SmallHost::~SmallHost() { largest_block = SIZE_MAX; }

hl::test::Bug::Bug(std::uint64_t nth) : FailingHost(nth, false) { is_bug = true; }
hl::test::Bug::~Bug() { is_bug = false; }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
extern "C" void* __real_realloc(void* block, std::size_t bytes);
extern "C" void* __wrap_realloc(void* block, std::size_t bytes) {
  return refuses(bytes) ? nullptr : __real_realloc(block, bytes);
}
// NOLINTEND(bugprone-reserved-identifier)

void* operator new(std::size_t bytes) {
  void* block = refuses(bytes) ? nullptr : std::malloc(bytes);
  if (block == nullptr && is_bug) throw Unforeseen();
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
