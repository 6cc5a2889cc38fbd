// What the subcommands' grammars are written with. CLI11 is slow to compile, so only main.cpp
// includes this and the *_grammar.hpp files.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <string>

#include "failure.hpp"

namespace heaplab_cli {

// The subcommand that the arguments chose, bound to its options.
using Action = std::function<ExitStatus()>;

// Adds a subcommand, whose arguments `declare(command, options)` describes.
template <class Options, class Declare>
void add(CLI::App& app, Action& action, const char* name, const char* summary,
         ExitStatus (*perform)(const Options&), Declare declare) {
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, summary);
  declare(*command, *options);
  command->callback([&action, options, perform] { action = [=] { return perform(*options); }; });
}

inline void add_lab(CLI::App& command, std::string& path) {
  command.add_option("LAB", path, "A lab file, or - for standard input")->required();
}

inline void add_force(CLI::App& command, bool& force) {
  command.add_flag("--force", force, "Replace a file that is not an earlier output, such as a lab");
}

}  // namespace heaplab_cli
