#include "line_editor.hpp"

#include <algorithm>
#include <cstdio>
#include <new>
#include <system_error>
#include <utility>

#include "descriptor.hpp"
#include "destination.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace fs = std::filesystem;

constexpr int history_lines = 1000;

// Where the XDG base directory specification puts history. Empty if the user has no home.
fs::path history_file() {
  const std::string_view state = environment("XDG_STATE_HOME");
  if (state.starts_with('/')) return fs::path(state) / "heaplab/history";
  const std::string_view home = environment("HOME");
  if (home.starts_with('/')) return fs::path(home) / ".local/state/heaplab/history";
  return {};
}

// The longest start, in whole characters, that all of the sorted words share.
std::string common_prefix(const std::vector<std::string>& words) {
  const std::string& first = words.front();
  auto length =
      static_cast<std::size_t>(std::ranges::mismatch(first, words.back()).in1 - first.begin());
  while (length > 0 && (static_cast<unsigned char>(first[length]) & 0xc0U) == 0x80U) --length;
  return first.substr(0, length);
}

void list_words(const std::vector<std::string>& words) {
  constexpr std::size_t line_width = 78;
  std::size_t column = line_width;
  for (const std::string& word : words) {
    const std::string shown = printable(word.substr(0, word.find_last_not_of(": ") + 1)) + "  ";
    if (column + display_width(shown) > line_width) {
      print("\n");
      column = 0;
    }
    print(shown);
    column += display_width(shown);
  }
  print("\n");
}

}  // namespace

LineEditor::LineEditor(Completer completer)
    : completer_(std::move(completer)),
      history_file_(history_file()),
      history_(history_init(), history_end),
      editor_(el_init("heaplab", stdin, stdout, stderr), el_end) {
  if (!history_ || !editor_) throw std::bad_alloc();

  // History is a convenience: the session goes on if its file cannot be read or written.
  std::error_code ignored;
  fs::create_directories(history_file_.parent_path(), ignored);
  HistEvent event;
  history(history_.get(), &event, H_SETSIZE, history_lines);
  history(history_.get(), &event, H_SETUNIQUE, 1);
  history(history_.get(), &event, H_LOAD, history_file_.c_str());

  EditLine* editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_PROMPT, on_prompt);
  el_set(editor, EL_HIST, history, history_.get());
  // el_set would leak its wide copies of these two strings.
  el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", on_tab);
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor, nullptr);
}

std::optional<std::string> LineEditor::read_line(std::string prompt) {
  prompt_ = std::move(prompt);
  for (;;) {
    const InterruptCatcher catcher;
    int length = 0;
    if (const char* typed = el_gets(editor_.get(), &length)) {
      std::string line = typed;
      if (line.ends_with('\n')) line.pop_back();
      remember(line);
      return line;
    }
    print("\n");
    if (!InterruptCatcher::caught()) return std::nullopt;
  }
}

LineEditor& LineEditor::owner_of(EditLine* editor) {
  void* owner = nullptr;
  el_get(editor, EL_CLIENTDATA, &owner);
  return *static_cast<LineEditor*>(owner);
}

char* LineEditor::on_prompt(EditLine* editor) { return owner_of(editor).prompt_.data(); }

unsigned char LineEditor::on_tab(EditLine* editor, int /*key*/) noexcept {
  try {
    return owner_of(editor).complete_word();
  } catch (...) {
    return CC_ERROR;  // An exception must not unwind through libedit's C frames.
  }
}

unsigned char LineEditor::complete_word() {
  const LineInfo* line = el_line(editor_.get());
  Candidates candidates = completer_(std::string(line->buffer, line->cursor));
  const std::string& stem = candidates.stem;
  std::vector<std::string>& words = candidates.words;
  std::erase_if(words, [&](const std::string& word) { return !word.starts_with(stem); });
  if (words.empty()) return CC_ERROR;
  std::ranges::sort(words);

  const std::string completion = common_prefix(words);
  if (completion.size() > stem.size()) {
    el_insertstr(editor_.get(), completion.substr(stem.size()).c_str());
    return CC_REFRESH;
  }
  list_words(words);
  return CC_REDISPLAY;
}

void LineEditor::remember(const std::string& line) {
  if (line.find_first_not_of(" \t") == std::string::npos) return;
  HistEvent event;
  history(history_.get(), &event, H_ENTER, line.c_str());
  // Saved at once, because a session often ends with its window being closed.
  save_history();
}

// libedit would empty the history's file before writing it, and does not notice a failed write. So
// it is given a scratch file, which is copied if all went well.
void LineEditor::save_history() const try {
  const OpenFile scratch(std::tmpfile());
  HistEvent event;
  if (!scratch || history(history_.get(), &event, H_SAVE_FP, scratch.get()) < 0) return;
  if (std::fflush(scratch.get()) != 0 || std::ferror(scratch.get()) != 0) return;
  std::string bytes(static_cast<std::size_t>(checked(std::ftell(scratch.get()))), '\0');
  checked(std::fseek(scratch.get(), 0, SEEK_SET));
  if (std::fread(bytes.data(), 1, bytes.size(), scratch.get()) != bytes.size()) return;
  Destination(history_file_).write(bytes, fs::perms::owner_read | fs::perms::owner_write);
} catch (const std::system_error&) {
  return;  // the session goes on, and the earlier history stays
}

}  // namespace heaplab_cli
