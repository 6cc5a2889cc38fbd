#include "submissions.hpp"

#include <filesystem>
#include <utility>

#include "failure.hpp"
#include "heap.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

struct SizeLimit {
  std::size_t bytes;
  const char* excess;  // what is said of a larger file
};

constexpr SizeLimit sheet_limit{std::size_t{4} << 20, "is larger than the limit of 4 MiB"};

// The engine would not mark a longer copy, so none is read.
SizeLimit limit_for_copy_of(std::string_view sheet) {
  return {sheet.size() + (std::size_t{256} << 10), "is over 256 KiB longer than the handout"};
}

// Throws Failure if the engine cannot read the lab.
std::string read_own_lab(const std::string& path) {
  Input lab = read_input(path);
  Heap().run_quietly(lab, {{"until_line", 0}});
  return std::move(lab.text);
}

// A request can carry only UTF-8, so other bytes go to the engine as a lab, for it to name the
// cause.
std::string encoding_fault(const Input& lab) {
  return hl::find_invalid_utf8(lab.text) ? Heap().why_unreadable(lab) : "";
}

// Returns a file's text, or else gives the row a "problem" that starts with `subject`.
std::optional<std::string> read_for_row(json::object& row, const std::string& subject,
                                        const std::string& path, SizeLimit limit) {
  const auto problem = [&](const std::string& what) {
    row["problem"] = subject + " " + what;
    return std::nullopt;
  };
  // Only a regular file has a size. Opening a named pipe could hold up the whole class for ever.
  std::error_code error;
  if (path != "-") std::ignore = fs::file_size(path, error);
  if (error) return problem("cannot be opened as a file: " + error.message());

  std::optional<Input> lab;
  try {
    lab = read_input_within(path, limit.bytes);
  } catch (const Failure&) {
    return problem("cannot be opened");
  }
  if (!lab) {
    row["too_large"] = true;
    return problem(limit.excess);
  }
  if (const std::string fault = encoding_fault(*lab); !fault.empty())
    return problem("cannot be read: " + fault);
  return std::move(lab->text);
}

bool is_folder(const std::string& path) {
  std::error_code missing;
  return fs::is_directory(path, missing);
}

}  // namespace

Submissions::Submissions(std::span<const std::string> paths, std::string handout)
    : paths_(paths), handout_(std::move(handout)), sheet_each_(is_folder(handout_)) {}

std::string Submissions::sheet_for(const std::string& path) const {
  return (handout_ / fs::path(path).filename()).string();
}

std::vector<std::string> Submissions::files() const {
  std::vector<std::string> files(paths_.begin(), paths_.end());
  if (sheet_each_) {
    for (const std::string& path : paths_) files.push_back(sheet_for(path));
  } else if (!handout_.empty()) {
    files.push_back(handout_);
  }
  return files;
}

json::object Submissions::read(const std::string& path) const {
  json::object row{{"name", printable(path)}};
  if (handout_.empty()) {
    row["lab"] = read_own_lab(path);
    return row;
  }
  std::optional<std::string> own_sheet;
  if (sheet_each_) own_sheet = read_for_row(row, "its handout", sheet_for(path), sheet_limit);
  if (own_sheet) row["handout"] = *own_sheet;
  const std::optional<std::string>& sheet = sheet_each_ ? own_sheet : shared_sheet_;
  if (!sheet) return row;
  if (const auto copy = read_for_row(row, "it", path, limit_for_copy_of(*sheet)))
    row["lab"] = *copy;
  return row;
}

json::object Submissions::next_batch() {
  if (next_ == 0 && !handout_.empty() && !sheet_each_) shared_sheet_ = read_own_lab(handout_);

  json::object batch;
  std::size_t room = std::size_t{4} << 20;
  if (shared_sheet_) {
    batch["handout"] = *shared_sheet_;
    room +=
        16 * shared_sheet_->size();  // the sheet runs once a batch, so a long one gets more copies
  }
  json::array& rows = batch["submissions"].emplace_array();
  for (std::size_t used = 0; used < room && next_ < paths_.size(); ++next_) {
    for (const auto& member : rows.emplace_back(read(paths_[next_])).as_object()) {
      if (const json::string* text = member.value().if_string()) used += text->size();
    }
  }
  return batch;
}

}  // namespace heaplab_cli
