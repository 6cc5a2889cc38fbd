#pragma once

#include "present/wording.hpp"

namespace hl {

/// A suspect's share of the heap, rounded.
std::uint64_t percent_of_heap(const Suspect& suspect, const Heap& heap);

std::string report_text(const HeapReport& report, const Wording& wording);
std::string report_text(const ObjectReport& report, const Wording& wording);

}  // namespace hl
