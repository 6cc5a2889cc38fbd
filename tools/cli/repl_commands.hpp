#pragma once

#include <array>
#include <string_view>

namespace heaplab_cli {

// A command of the REPL itself, as opposed to an operation of the engine.
struct ReplCommand {
  std::string_view name;
  std::string_view usage;
  std::string_view summary;
};

inline constexpr auto repl_commands = std::to_array<ReplCommand>({
    {"help", "help [operation]", "List everything, or describe one operation and its options."},
    {"undo", "undo", "Take back the last line or load that changed something."},
    {"load", "load FILE", "Run a lab on this heap."},
    {"save", "save FILE [--force]", "Write the lines so far as a lab that gives this heap."},
    {"steps", "steps [on|off]", "Narrate what the heap does on each line."},
    {"quit", "quit", "Leave, as Ctrl-D does."},
});

}  // namespace heaplab_cli
