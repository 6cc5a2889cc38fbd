#include "repl.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "heap.hpp"
#include "input.hpp"
#include "line_editor.hpp"
#include "operation_help.hpp"
#include "output.hpp"
#include "terminal.hpp"
#include "transcript.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

constexpr std::string_view session_help = R"(
alloc 16 as A             `as` names a result, for use on later lines.
collect => [A]            `=>` predicts a result, to be marked right or wrong.
help alloc                Describes one operation.
quit                      Leaves, as Ctrl-D does.
)";

// Enough words, in lower case, to tell the session's own commands from operations.
std::vector<std::string> leading_words(std::string_view line) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words;
  for (std::string word; words.size() < 3 && stream >> word && !word.starts_with('#');) {
    std::ranges::transform(word, word.begin(), [](unsigned char letter) {
      return static_cast<char>(std::tolower(letter));
    });
    words.push_back(word);
  }
  return words;
}

class Session {
 public:
  // Answers one line. False when the line asks to leave.
  bool answer(const std::string& line) {
    ++line_number_;
    const std::vector<std::string> words = leading_words(line);
    if (words.size() == 1 && (words[0] == "quit" || words[0] == "exit")) return false;
    if (words.size() == 1 && words[0] == "help") {
      print(help_.overview());
      print(session_help);
    } else if (words.size() == 2 && words[0] == "help") {
      describe(words[1]);
    } else {
      execute(line);
    }
    flush_output();
    return true;
  }

  [[nodiscard]] std::vector<std::string> words_after(std::string_view preceding) const {
    const std::vector<std::string> words = leading_words(preceding);
    if (!words.empty() && words[0] != "help") return {names_.begin(), names_.end()};
    std::vector<std::string> operations = help_.names();
    if (words.empty()) operations.emplace_back("quit");
    return operations;
  }

  [[nodiscard]] bool interrupted() const { return heap_.interrupted(); }

 private:
  void describe(const std::string& name) const {
    if (const std::optional<std::string> description = help_.describe(name)) {
      print(*description);
    } else {
      print_error("There is no operation `" + printable(name) + "`. `help` lists them all.");
    }
  }

  void execute(const std::string& line) {
    try {
      const Input input{.name = standard_input_name, .text = line, .first_line = line_number_};
      for (const json::value& step : heap_.exec_lab(input)) {
        print(describe_outcome(step.as_object(), colour_) + '\n');
        if (const json::value* name = step.as_object().if_contains("name")) {
          names_.emplace(name->as_string());
        }
      }
    } catch (const Failure& unreadable) {
      print_error(unreadable.what());
    }
  }

  Heap heap_;
  OperationHelp help_{heap_};
  std::set<std::string> names_;
  std::size_t line_number_ = 0;
  bool colour_ = wants_colour();
};

ExitStatus answer_terminal(Session& session) {
  print(std::string("HeapLab ") + heaplab_version() +
        ". Try `alloc 16 as A`. `help` lists the operations; `quit` leaves.\n");
  LineEditor editor("heaplab> ",
                    [&](std::string_view preceding) { return session.words_after(preceding); });
  while (const std::optional<std::string> line = editor.read_line()) {
    if (!session.answer(*line)) break;
  }
  return ExitStatus::success;
}

ExitStatus answer_pipe(Session& session) {
  InputLines lines;
  while (const std::optional<std::string> line = lines.next()) {
    if (!session.answer(*line)) break;
    // With no prompt to return to, Ctrl-C ends the session.
    if (session.interrupted()) return ExitStatus::interrupted;
  }
  return ExitStatus::success;
}

}  // namespace

ExitStatus repl() {
  Session session;
  const bool interactive = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  return interactive ? answer_terminal(session) : answer_pipe(session);
}

}  // namespace heaplab_cli
