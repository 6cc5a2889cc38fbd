#include "lab_saver.hpp"

#include "input.hpp"
#include "output_file.hpp"

namespace heaplab_cli {

void LabSaver::save(const std::string& lab, const FileArgument& file) {
  std::error_code unresolved;
  const std::filesystem::path path = std::filesystem::weakly_canonical(
      std::filesystem::absolute(file.path, unresolved), unresolved);
  const auto earlier = created_.find(path);
  bool held_other_work = false;
  const auto loses_nothing = [&](std::string_view /*start*/) {
    const std::string old = read_input(file.path).text;
    if (earlier != created_.end() && earlier->second == old) return true;
    held_other_work = true;
    return ('\n' + lab).find('\n' + with_line_feeds(old)) != std::string::npos;
  };
  OutputFile(file.path, {"this session's lab", {"lab", "txt"}, loses_nothing}, {"-"}, file.force)
      .write(lab);
  // A loaded lab may be extended, but `undo` and another `save` must not then empty it.
  if (!held_other_work) created_[path] = lab;
}

}  // namespace heaplab_cli
