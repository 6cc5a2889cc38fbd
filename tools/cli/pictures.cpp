#include "pictures.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <system_error>

#include "child.hpp"
#include "heap.hpp"
#include "output_file.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// The first of `formats` is the default.
std::string choose_format(const PictureOptions& options, const std::vector<std::string>& formats) {
  std::string format = options.format;
  if (format.empty()) format = options.output == "-" ? formats.front() : ending_of(options.output);
  if (std::ranges::count(formats, format) != 0) return format;
  throw Failure("heaplab: give --format, or end the output's name, with one of: " +
                boost::join(formats, ", "));
}

bool is_own_svg(std::string_view start) {
  const auto has_title = [&](const std::string& title) {
    return start.find("<title>" + title + "</title>") != std::string_view::npos;
  };
  return start.starts_with('<') && (has_title("heap") || has_title("Memory over time"));
}

OutputFile picture_file(const PictureOptions& options, const std::string& format) {
  // Graphviz leaves no mark of HeapLab's in a PNG or a PDF, so any counts as an earlier picture.
  const std::map<std::string, OutputFormat> formats{
      {"dot", {"a heap in DOT", {"dot", "gv", "txt"}, starting_with("digraph heap {")}},
      {"svg", {"an SVG picture of HeapLab's", {"svg", "xml", "txt"}, is_own_svg}},
      {"png", {"a PNG picture", {"png"}, starting_with("\x89PNG")}},
      {"pdf", {"a PDF picture", {"pdf"}, starting_with("%PDF-")}},
      {"csv", {"a chart's points", {"csv", "txt"}, starting_with("allocations,line,")}}};
  return {options.output, formats.at(format), {options.lab}, options.force};
}

void run_lab(Heap& heap, const PictureOptions& options, bool recording) {
  json::object until;
  if (options.line) until["until_line"] = *options.line;
  heap.run_quietly(read_input(options.lab), recording, until);
}

std::string heap_as_dot(const DrawOptions& options) {
  Heap heap;
  run_lab(heap, options, false);
  json::object settings;
  if (!options.highlight.empty()) settings["highlight"] = valid_utf8(options.highlight);
  if (options.most) settings["most"] = *options.most;
  if (options.fold_from) settings["fold_from"] = *options.fold_from;
  const std::string subject = '"' + printable(options.highlight) + '"';
  const json::value picture =
      heap.call({"draw", settings}, {{"unknown object", "there is no object " + subject},
                                     {"object freed", subject + " has been freed by then"}});
  return std::string(picture.at("dot").as_string());
}

std::string render(std::string_view dot, const std::string& format) try {
  Child graphviz({"dot", "-T" + format});
  graphviz.converse(dot, Child::Clock::time_point::max);
  if (graphviz.finish(std::chrono::seconds(5)) != 0) {
    throw Failure("heaplab: Graphviz failed: " + printable(graphviz.errors));
  }
  return std::move(graphviz.output);
} catch (const std::system_error& error) {
  if (error.code() != std::errc::no_such_file_or_directory)
    throw Failure("heaplab: cannot run Graphviz's dot: " + error.code().message());
  throw Failure("heaplab: " + format +
                " needs Graphviz's dot. Install the package graphviz, or use --format dot.");
}

}  // namespace

ExitStatus draw(const DrawOptions& options) {
  const std::string format = choose_format(options, {"dot", "svg", "png", "pdf"});
  const OutputFile output = picture_file(options, format);
  if ((format == "png" || format == "pdf") && output.is_standard_output() &&
      isatty(STDOUT_FILENO)) {
    throw Failure("heaplab: a terminal cannot show " + format + ". Name a file with --output.");
  }
  const std::string dot = heap_as_dot(options);
  output.write(format == "dot" ? dot : render(dot, format));
  return ExitStatus::success;
}

ExitStatus plot(const PictureOptions& options) {
  const std::string format = choose_format(options, {"svg", "csv"});
  const OutputFile output = picture_file(options, format);
  Heap heap;
  run_lab(heap, options, true);
  const json::value chart = heap.call({"plot", json::object{{"format", format}}});
  output.write(chart.at(format).as_string());
  return ExitStatus::success;
}

}  // namespace heaplab_cli
