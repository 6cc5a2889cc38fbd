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
  // Gives the words that may come after the text already on the line.
  using Vocabulary = std::function<std::vector<std::string>(std::string_view preceding)>;

  LineEditor(std::string prompt, Vocabulary vocabulary);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  // The next line, or nothing after Ctrl-D. Ctrl-C abandons a line and prompts again.
  std::optional<std::string> read_line();

 private:
  static LineEditor& owner_of(EditLine* editor);
  static char* on_prompt(EditLine* editor);
  static unsigned char on_tab(EditLine* editor, int key) noexcept;

  unsigned char complete_word();
  void remember(const std::string& line);
  void save_history() const;

  std::string prompt_;
  Vocabulary vocabulary_;
  std::filesystem::path history_file_;
  std::unique_ptr<History, decltype(&history_end)> history_;
  std::unique_ptr<EditLine, decltype(&el_end)> editor_;
};

}  // namespace heaplab_cli
