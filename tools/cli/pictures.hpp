#pragma once

#include <boost/json/object.hpp>
#include <functional>
#include <string>

#include "failure.hpp"
#include "heap.hpp"

namespace heaplab_cli {

struct PictureOptions {
  std::string lab;
  std::string output = "-";
  std::string drawing_format;       // for `draw`; empty to go by the output's name
  boost::json::object run_options;  // where the lab stops
  boost::json::object settings;     // the operation's options
  bool force = false;
};

ExitStatus draw(const PictureOptions& options);
ExitStatus plot(const PictureOptions& options);

// The same for a heap that exists already, as in the REPL. `heap` is called for it only once the
// output has been accepted. To be plotted, it must have been recording.
void write_drawing(const PictureOptions& options, const std::function<Heap&()>& heap);
void write_chart(const PictureOptions& options, const std::function<Heap&()>& heap);

}  // namespace heaplab_cli
