#pragma once

#include "grammar.hpp"
#include "pictures.hpp"

namespace heaplab_cli {

inline void declare_picture(CLI::App& command, PictureOptions& options, const char* formats) {
  add_lab(command, options.lab);
  command.add_option("-o,--output", options.output, "A file to write; its ending gives the format");
  add_force(command, options.force);
  command.add_option("--format", options.format, formats);
  command.add_option("--line", options.line, "Stop after this line of the lab")->type_name("N");
}

inline void declare_draw(CLI::App& command, DrawOptions& options) {
  declare_picture(command, options, "dot (the default), svg, png or pdf");
  command.add_option("--highlight", options.highlight, "Show the path that keeps this object");
  command.add_option("--most", options.most, "About how many boxes to draw at most (default 60)")
      ->check(CLI::Range(1, 1000));
  command
      .add_option("--fold-from", options.fold_from,
                  "Fold this many like objects or more (default 10)")
      ->check(CLI::Range(5, 100'000'000));
}

inline void add_picture_subcommands(CLI::App& app, Action& action) {
  add(app, action, "draw", "Draw a lab's heap", draw, declare_draw);
  add(app, action, "plot", "Chart a lab's memory over time", plot,
      [](CLI::App& command, PictureOptions& options) {
        declare_picture(command, options, "svg (the default) or csv");
      });
}

}  // namespace heaplab_cli
