#include "output_file.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "failure.hpp"
#include "input.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

// Endings that name a file format. Any other is allowed, as in a sheet named ada@example.edu.
constexpr auto format_endings = std::to_array<std::string_view>(
    {"bmp",  "csv",   "doc",  "docx", "dot",  "eps",  "epub", "gif", "gv",  "gz",   "htm",
     "html", "ipynb", "jpeg", "jpg",  "json", "lab",  "md",   "ods", "odt", "pdf",  "png",
     "ppt",  "pptx",  "ps",   "rtf",  "svg",  "svgz", "tar",  "tex", "tif", "tiff", "tsv",
     "txt",  "webp",  "xls",  "xlsx", "xml",  "yaml", "yml",  "zip"});

// Enough to hold any signature, and all of any worksheet. Empty if the file cannot be read.
std::string start_of_file(const std::string& path) {
  std::string start(std::size_t{1} << 16, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  start.resize(static_cast<std::size_t>(file.gcount()));
  return start;
}

std::string output_name(const std::string& path) {
  return path == "-" ? "the output" : printable(path);
}

Failure cannot_write(const std::string& path, const std::system_error& error) {
  return Failure{"heaplab: cannot write " + output_name(path) + ": " + error.code().message()};
}

}  // namespace

std::function<bool(std::string_view)> starting_with(std::string signature) {
  return [signature = std::move(signature)](std::string_view start) {
    return without_byte_order_mark(start).starts_with(signature);
  };
}

std::string ending_of(const std::string& path) {
  return boost::to_lower_copy(std::filesystem::path(path).extension().string()).erase(0, 1);
}

OutputFile::OutputFile(std::string path, OutputFormat format,
                       const std::vector<std::string>& inputs, bool force)
    : path_(std::move(path)), format_(std::move(format)), force_(force), destination_(locate()) {
  for (const std::string& input : inputs) {
    if (!destination_.is_input(input)) continue;
    throw Failure("heaplab: the output would overwrite the input " +
                  printable(input == "-" ? path_ : input));
  }
  // --force gets past the ending .lab, so for that one the more useful refusal is about lost work.
  if (ending_of(path_) == "lab") refuse_to_lose_work(destination_);
  refuse_misleading_ending();
  refuse_to_lose_work(destination_);
}

Destination OutputFile::locate() const try {
  if (path_.size() > 1 && path_.starts_with('-')) {
    throw Failure("heaplab: the output's name is missing before " + printable(path_) +
                  ". For a file of that name, write ./" + printable(path_) + ".");
  }
  return Destination(path_);
} catch (const std::system_error& error) {
  throw cannot_write(path_, error);
}

void OutputFile::refuse_misleading_ending() const {
  const std::string ending = ending_of(path_);
  if (std::ranges::count(format_endings, ending) == 0) return;
  if (std::ranges::count(format_.endings, ending) != 0 || (force_ && ending == "lab")) return;
  throw Failure("heaplab: " + printable(path_) + " would hold " + format_.name +
                ", which is not a ." + ending + " file. End its name with ." +
                format_.endings.front() + ".");
}

void OutputFile::refuse_to_lose_work(const Destination& destination) const {
  if (force_ || !destination.replaces_contents() || format_.recognises(start_of_file(path_)))
    return;
  throw Failure("heaplab: the output would overwrite " + printable(path_) + ", which is not " +
                format_.name + ". Name another file, or give --force to replace it.");
}

void OutputFile::refuse_to_share_with(const OutputFile& other) const {
  if (!destination_.collides_with(other.destination_)) return;
  throw Failure("heaplab: " + format_.name + " and " + other.format_.name + " cannot both go to " +
                (is_standard_output() ? "standard output" : printable(path_)));
}

void OutputFile::write(std::string_view bytes) const try {
  // Someone may have saved a file under this name while the work went on.
  const Destination destination = locate();
  refuse_to_lose_work(destination);
  flush_output();  // it may be standard output, which must keep its order
  destination.write(bytes);
} catch (const std::system_error& error) {
  throw cannot_write(path_, error);
}

}  // namespace heaplab_cli
