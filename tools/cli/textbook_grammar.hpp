#pragma once

#include "compare.hpp"
#include "grammar.hpp"
#include "simulate.hpp"

namespace heaplab_cli {

inline void declare_compare(CLI::App& command, CompareOptions& options) {
  add_lab(command, options.lab);
  command.add_option("--base", options.base, "The heap's first address (default 0)")
      ->type_name("N");
  command.add_option("--header", options.header, "Bytes added to each object (default 0)")
      ->type_name("N");
  command
      .add_option("--addresses", options.addresses, R"(Where each object is: {"A": 0, "o2": 32})")
      ->type_name("JSON");
  command.add_flag("--json", options.json, "Print the answer as JSON");
}

inline void declare_simulate(CLI::App& command, SimulateOptions& options) {
  command.add_option("COLLECTOR", options.collector, "The collector to simulate")
      ->required()
      ->check(CLI::IsMember({"mark-sweep", "compacting", "copying", "counting", "incremental"}));
  declare_compare(command, options);
  command
      .add_option("--order", options.order, "How to trace (default depth, but breadth for copying)")
      ->check(CLI::IsMember({"depth", "breadth"}));
  command.add_option("--to-space", options.to_space, "For copying: the first copy's address")
      ->type_name("N");
  command.add_option("--barrier", options.barrier, "For incremental (default dijkstra)")
      ->check(CLI::IsMember({"dijkstra", "steele", "yuasa", "none"}));
  command
      .add_option("--script", options.script,
                  R"(For incremental: [["scan"], ["set_field", "A", "next", "B"]])")
      ->type_name("JSON");
}

inline void add_textbook_subcommands(CLI::App& app, Action& action) {
  add(app, action, "simulate", "Work through a textbook collector on a lab's final heap", simulate,
      declare_simulate);
  add(app, action, "compare", "Set every collector side by side on a lab's final heap", compare,
      declare_compare);
}

}  // namespace heaplab_cli
