#pragma once

#include <optional>
#include <string>

#include "heap/heap.hpp"

namespace hl {

/// Checks every invariant of a heap at rest by brute force, and describes the first that is broken.
std::optional<std::string> find_corruption(const Heap& heap);

}  // namespace hl
