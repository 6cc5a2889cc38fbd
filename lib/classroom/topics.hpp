#pragma once

#include "classroom/sheet.hpp"

// Each topic plants a trap for one common misconception, and only then adds what is random. So
// every sheet exercises its topic, whatever the dice say.

namespace hl::classroom {

struct Topic {
  std::string_view name;
  void (*write)(Sheet&);
};

// heap_topics.cpp
void reachability(Sheet& sheet);
void frames(Sheet& sheet);
void limit(Sheet& sheet);
void finalizers(Sheet& sheet);
void generations(Sheet& sheet);
void barrier(Sheet& sheet);
void leaks(Sheet& sheet);

// textbook_topics.cpp
void mark_sweep(Sheet& sheet);
void compacting(Sheet& sheet);
void copying(Sheet& sheet);
void counting(Sheet& sheet);
void incremental(Sheet& sheet);

inline constexpr std::array<Topic, 12> topics{{
    {"reachability", reachability},
    {"frames", frames},
    {"limit", limit},
    {"finalizers", finalizers},
    {"generations", generations},
    {"barrier", barrier},
    {"leaks", leaks},
    {"mark-sweep", mark_sweep},
    {"compacting", compacting},
    {"copying", copying},
    {"counting", counting},
    {"incremental", incremental},
}};

}  // namespace hl::classroom
