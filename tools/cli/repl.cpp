#include "repl.hpp"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "completion.hpp"
#include "input.hpp"
#include "interrupt.hpp"
#include "lab_saver.hpp"
#include "line_editor.hpp"
#include "operation_table.hpp"
#include "output.hpp"
#include "pictures.hpp"
#include "repl_answer.hpp"
#include "repl_commands.hpp"
#include "session.hpp"
#include "terminal.hpp"
#include "transcript.hpp"
#include "typed_line.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

const ReplCommand* find_command(std::string_view name) {
  const auto* found = std::ranges::find(repl_commands, name, &ReplCommand::name);
  return found == repl_commands.end() ? nullptr : found;
}

std::string describe_command(const ReplCommand& command) {
  return std::string(command.usage).append("\n  ").append(command.summary);
}

void require_usage(bool is_right, std::string_view command) {
  if (!is_right) throw Failure("Usage: " + describe_command(*find_command(command)));
}

void print_overview() {
  for (const json::value& operation : operation_table())
    print(overview_line(text_at(operation, "usage"), text_at(operation, "summary")));
  print("\n");
  print(overview_line("alloc 16 as A", "`as` names a result, for use on later lines."));
  print(overview_line("collect => [A]", "`=>` predicts a result, to be marked right or wrong."));
  print(overview_line("draw > heap.svg", "`>` writes the picture of `draw` or `plot` to a file."));
  print("\n");
  for (const ReplCommand& command : repl_commands)
    print(overview_line(command.usage, command.summary));
}

void print_help_on(const std::string& name) {
  if (const ReplCommand* command = find_command(name))
    return print(describe_command(*command) + '\n');
  if (const json::value* operation = find_operation(name))
    return print(describe_operation(*operation));
  throw Failure("There is no operation `" + printable(name) + "`. `help` lists them all.");
}

// Tells the REPL's commands from lab lines, and numbers the lines. Each line of input takes the
// next number, and a `load` one for each line of its file. No number is ever used twice.
class Repl {
 public:
  explicit Repl(bool on_terminal) : on_terminal_(on_terminal) {}

  // Answers one line. False when the line asks to leave. Ctrl-C throws Interruption.
  bool answer(const std::string& line) {
    ++lines_read_;
    number_ = next_number_++;
    const std::string_view text = without_byte_order_mark(line);
    const std::vector<std::string> words = words_of(text);
    if (words.size() == 1 && (words[0] == "quit" || words[0] == "exit")) return false;
    try {
      perform(text, words);
    } catch (const Failure& refusal) {
      print_error(refusal.what());
    }
    flush_output();
    return true;
  }

  [[nodiscard]] std::string prompt() const {
    return "[" + std::to_string(next_number_) + "] heaplab> ";
  }
  [[nodiscard]] const Session& session() const { return session_; }

  void report_any_rollback() const {
    if (session_.rolled_back()) print_error("The heap is back as it was before this line.");
  }

 private:
  void perform(std::string_view line, const std::vector<std::string>& words) {
    if (line.find_first_not_of(" \t") == std::string_view::npos) return;
    const std::string first = words.empty() ? "" : words[0];
    if (first == "help" && words.size() == 1) return print_overview();
    if (first == "help" && words.size() == 2) return print_help_on(words[1]);
    if (first == "undo") return undo(words);
    if (first == "steps") return switch_steps(words);
    if (first == "load") return load(line);
    if (first == "save") return save(line);
    const bool is_picture = first == "draw" || first == "plot";
    const std::size_t arrow = is_picture ? find_redirection(line) : std::string_view::npos;
    if (arrow == std::string_view::npos) return print_entries(session_.run_line(passage_of(line)));
    write_picture(line.substr(0, arrow), read_file_argument(line.substr(arrow + 1)));
  }

  // An unreadable line is located by the prompt's number, or by its place in the piped input.
  [[nodiscard]] Passage passage_of(std::string_view line) const {
    return {{standard_input_name, std::string(line), on_terminal_ ? number_ : lines_read_},
            number_,
            std::string(line)};
  }

  void print_entries(const json::array& entries) {
    for (const json::value& entry : entries)
      print(repl_answer(entry.as_object(), session_, on_terminal_));
    finish_passage();
  }

  void finish_passage() const {
    report_any_rollback();
    // With no prompt to return to, Ctrl-C ends the session.
    if (session_.interrupted() && !on_terminal_) throw Interruption();
  }

  void undo(const std::vector<std::string>& words) {
    require_usage(words.size() == 1, "undo");
    const std::optional<Passage> undone = session_.undo();
    if (!undone) return print("There is nothing to undo.\n");
    print("Took back line " + std::to_string(undone->first_line) + ": " + printable(undone->typed) +
          '\n');
  }

  void switch_steps(const std::vector<std::string>& words) {
    const std::string word = words.size() == 2 ? words[1] : "";
    const bool on = word == "on" || word == "true";
    require_usage(words.size() == 1 || on || word == "off" || word == "false", "steps");
    session_.narrating = words.size() == 1 ? !session_.narrating : on;
    print(session_.narrating ? "Steps are on.\n" : "Steps are off.\n");
  }

  void load(std::string_view line) {
    const FileArgument file = read_file_argument(after_first_word(line));
    require_usage(!file.path.empty() && file.path != "-" && !file.force, "load");
    const Passage passage{read_input(file.path), number_, std::string(line)};
    Transcript transcript;
    session_.run(passage, [&](const Entry& entry) {
      // Ctrl-C also stops a load while its results are being printed.
      if (InterruptCatcher::caught() && !session_.interrupted()) throw Interruption();
      transcript.add(entry);
    });
    const auto lines = std::ranges::count(with_line_feeds(passage.lab.text), '\n');
    next_number_ = std::max(next_number_, number_ + static_cast<std::size_t>(lines));
    transcript.finish();
    finish_passage();
  }

  void save(std::string_view line) {
    const FileArgument file = read_file_argument(after_first_word(line));
    require_usage(!file.path.empty(), "save");
    saver_.save(session_.lab_text(), file);
    report_saved(file);
  }

  void write_picture(std::string_view line, const FileArgument& file) {
    if (file.path.empty()) throw Failure("Name a file after the >, as in: draw > heap.svg");
    // Running the line reads and checks its options, and starts any recording that it needs.
    Passage passage = passage_of(line);
    passage.is_saved = false;
    const json::array entries = session_.run_line(passage);
    const Entry& entry = entries.at(0).as_object();
    if (has_failed(entry)) return print_entries(entries);
    PictureOptions options;
    options.lab = "-";
    options.output = file.path;
    options.settings = options_of(entry);
    options.force = file.force;
    const auto write = operation_of(entry) == "draw" ? write_drawing : write_chart;
    write(options, [&]() -> Heap& { return session_.heap(); });
    report_saved(file);
  }

  static void report_saved(const FileArgument& file) {
    if (file.path != "-") print("Saved " + printable(file.path) + ".\n");
  }

  bool on_terminal_;
  Session session_;
  LabSaver saver_;
  std::size_t lines_read_ = 0;
  std::size_t number_ = 0;  // of the line being answered
  std::size_t next_number_ = 1;
};

void answer_terminal() {
  print(std::string("HeapLab ") + heaplab_version() +
        ". Try `alloc 16 as A`. `help` lists the operations; `quit` leaves.\n");
  Repl repl(true);
  LineEditor editor([&](std::string_view typed) { return completions(typed, repl.session()); });
  // Ctrl-C must never end the session, whether it comes while computing, reading or printing.
  const InterruptCatcher catcher;
  while (const std::optional<std::string> line = editor.read_line(repl.prompt())) {
    try {
      if (!repl.answer(*line)) return;
    } catch (const Interruption&) {
      print_error("\nInterrupted.");
      repl.report_any_rollback();
    }
  }
}

void answer_pipe() {
  Repl repl(false);
  InputLines lines;
  while (const std::optional<std::string> line = lines.next()) {
    if (!repl.answer(*line)) return;
  }
}

}  // namespace

ExitStatus repl() {
  const bool interactive = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  interactive ? answer_terminal() : answer_pipe();
  return ExitStatus::success;
}

}  // namespace heaplab_cli
