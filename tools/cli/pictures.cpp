#include "pictures.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <filesystem>
#include <system_error>

#include "child.hpp"
#include "heap.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// The first of `formats` is the default.
std::string choose_format(const PictureOptions& options, const std::vector<std::string>& formats) {
  std::string format = options.format;
  if (format.empty() && options.output.empty()) return formats.front();
  if (format.empty()) {
    format = boost::to_lower_copy(std::filesystem::path(options.output).extension().string());
    format.erase(0, 1);
  }
  if (std::ranges::count(formats, format) != 0) return format;
  throw Failure("heaplab: give --format, or end the output's name, with one of: " +
                boost::join(formats, ", "));
}

void run_lab(Heap& heap, const PictureOptions& options, bool recording) {
  refuse_to_overwrite(options.output, options.lab);
  json::object until;
  if (options.line) until["until_line"] = *options.line;
  heap.run_quietly(read_input(options.lab), recording, until);
}

std::string render(std::string_view dot, const std::string& format) try {
  const InterruptCatcher catcher;
  Child graphviz({"dot", "-T" + format});
  graphviz.converse(dot, Child::Clock::time_point::max);
  if (graphviz.finish(std::chrono::seconds(5)) != 0) {
    throw Failure("heaplab: Graphviz failed: " + printable(graphviz.errors));
  }
  return std::move(graphviz.output);
} catch (const std::system_error&) {
  throw Failure("heaplab: " + format +
                " needs Graphviz's dot. Install the package graphviz, or use --format dot.");
}

}  // namespace

ExitStatus draw(const DrawOptions& options) {
  const std::string format = choose_format(options, {"dot", "svg", "png", "pdf"});
  if ((format == "png" || format == "pdf") && options.output.empty() && isatty(STDOUT_FILENO)) {
    throw Failure("heaplab: a terminal cannot show " + format + ". Name a file with --output.");
  }
  Heap heap;
  run_lab(heap, options, false);
  json::object settings;
  if (!options.highlight.empty()) settings["highlight"] = options.highlight;
  if (options.most) settings["most"] = *options.most;
  if (options.fold_from) settings["fold_from"] = *options.fold_from;
  const std::string subject = '"' + printable(options.highlight) + '"';
  const json::value picture =
      heap.call({"draw", settings}, {{"unknown object", "there is no object " + subject},
                                     {"object freed", subject + " has been freed by then"}});
  const std::string dot(picture.at("dot").as_string());
  print_or_save(options.output, format == "dot" ? dot : render(dot, format));
  return ExitStatus::success;
}

ExitStatus plot(const PictureOptions& options) {
  const std::string format = choose_format(options, {"svg", "csv"});
  Heap heap;
  run_lab(heap, options, true);
  const json::value chart = heap.call({"plot", json::object{{"format", format}}});
  print_or_save(options.output, chart.at(format).as_string());
  return ExitStatus::success;
}

}  // namespace heaplab_cli
