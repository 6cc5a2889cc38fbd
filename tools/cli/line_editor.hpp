#pragma once

#include <histedit.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace heaplab_cli {

// Reads lines from a terminal through libedit, with Tab completion and a history that lasts.
class LineEditor {
 public:
  // Words that could stand at the cursor, each with what should follow it, such as a space. Tab
  // offers those that start with `stem`, which has been typed already.
  struct Candidates {
    std::string stem;
    std::vector<std::string> words;
  };
  using Completer = std::function<Candidates(std::string_view typed)>;

  explicit LineEditor(Completer completer);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  // The next line, or nothing after Ctrl-D. Ctrl-C abandons a line and prompts again.
  std::optional<std::string> read_line(std::string prompt);

 private:
  static LineEditor& owner_of(EditLine* editor);
  static char* on_prompt(EditLine* editor);
  static unsigned char on_tab(EditLine* editor, int key) noexcept;

  unsigned char complete_word();
  void remember(const std::string& line);
  void save_history() const;

  std::string prompt_;
  Completer completer_;
  std::filesystem::path history_file_;
  std::unique_ptr<History, decltype(&history_end)> history_;
  std::unique_ptr<EditLine, decltype(&el_end)> editor_;
};

}  // namespace heaplab_cli
