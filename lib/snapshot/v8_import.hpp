#pragma once

#include "analysis/origin.hpp"
#include "heap/heap.hpp"
#include "snapshot/v8_file.hpp"

namespace hl {

/// Makes a file's nodes the old objects of an empty heap. `progress` is told how many are done; if
/// it cancels, or host memory runs out, the heap is still empty.
bool import_v8(const V8File& file, const ReadProgress& progress, Heap& heap, Origin& origin);

/// Notes which imported objects were already in an earlier snapshot of the same process.
Refused compare_with_earlier(const V8File& earlier, Origin& origin);

/// Whether a field is the link from a WeakMap's key to its value. Such a name quotes both, strings
/// included, so a report must not print it.
bool is_weak_map_link(std::string_view field_name);

}  // namespace hl
