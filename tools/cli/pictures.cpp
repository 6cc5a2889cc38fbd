#include "pictures.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/json/serialize.hpp>
#include <system_error>

#include "child.hpp"
#include "operation_table.hpp"
#include "option_flag.hpp"
#include "output_file.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

// `format` if it is given, else the output's ending. Standard output gets the first of `formats`.
std::string choose_format(std::string format, const std::string& output,
                          const std::vector<std::string>& formats) {
  if (format.empty()) format = output == "-" ? formats.front() : ending_of(output);
  if (std::ranges::count(formats, format) != 0) return format;
  throw Failure("heaplab: the output's ending, or the command's --format, must be one of: " +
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
      {"csv", {"a chart's points", {"csv", "txt"}, starting_with("allocations,line,")}},
      {"points",
       {"a chart's points in JSON", {"json", "txt"}, starting_with(R"([{"allocations":)")}}};
  return {options.output, formats.at(format), {options.lab}, options.force};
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

void write_drawing(const PictureOptions& options, const std::function<Heap&()>& heap) {
  const std::string format =
      choose_format(options.drawing_format, options.output, {"dot", "svg", "png", "pdf"});
  const OutputFile output = picture_file(options, format);
  if ((format == "png" || format == "pdf") && output.is_standard_output() &&
      isatty(STDOUT_FILENO)) {
    throw Failure("heaplab: a terminal cannot show " + format + ". Name a file with --output.");
  }
  const std::string dot = text_at(
      heap().call({"draw", options.settings}, object_messages(options.settings, "highlight")),
      "dot");
  output.write(format == "dot" ? dot : render(dot, format));
}

void write_chart(const PictureOptions& options, const std::function<Heap&()>& heap) {
  json::object settings = options.settings;
  const std::string format =
      choose_format(settings.contains("format") ? text_at(settings, "format") : "", options.output,
                    words_at(declared_option("plot", "format"), "choices"));
  const OutputFile output = picture_file(options, format);
  settings["format"] = format;
  const json::value answer = heap().call({"plot", settings});
  const json::value& chart = answer.at(format);
  output.write(chart.is_string() ? text_at(answer, format) : json::serialize(chart) + '\n');
}

ExitStatus draw(const PictureOptions& options) {
  Heap heap;
  write_drawing(options, [&]() -> Heap& {
    heap.run_quietly(read_input(options.lab), options.run_options);
    return heap;
  });
  return ExitStatus::success;
}

ExitStatus plot(const PictureOptions& options) {
  Heap heap;
  write_chart(options, [&]() -> Heap& {
    heap.call({"record", true});
    heap.run_quietly(read_input(options.lab), options.run_options);
    return heap;
  });
  return ExitStatus::success;
}

}  // namespace heaplab_cli
