// The command line's grammar. A subcommand is an options struct and a function, in a file of its
// own. CLI11 is slow to compile, so only this file includes it.

#include "grammar.hpp"

#include <heaplab/heaplab.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "check.hpp"
#include "explain.hpp"
#include "grade.hpp"
#include "heap.hpp"
#include "operation_table.hpp"
#include "option_flag.hpp"
#include "output.hpp"
#include "pictures.hpp"
#include "quiz.hpp"
#include "repl.hpp"
#include "run.hpp"
#include "terminal.hpp"
#include "textbook.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;

using Words = std::vector<std::string>;

// The subcommand that the arguments chose, bound to its options.
using Action = std::function<ExitStatus()>;

// Adds a flag that puts its value in `settings`, under the option's name.
void add_option_flag(CLI::App& command, const json::value& option, const std::string& flag,
                     json::object& settings) {
  const auto store = [option, flag, &settings](const std::string& text) {
    // A script may pass an empty variable for "no object".
    if (text.empty() && option.at("type") == "object") return;
    json::value value = read_flag(option, flag, text);
    settings[text_at(option, "name")] = std::move(value);
  };
  const std::string help = text_at(option, "summary") + "\n(" + describe_option(option) + ")";
  command.add_option_function<std::string>(flag, store, help)->type_name(placeholder_for(option));
}

// Adds a flag for each option of the operation that has the subcommand's name.
void add_option_flags(CLI::App& command, json::object& settings) {
  for (const json::value& option : find_operation(command.get_name())->at("options").as_array()) {
    // --json decides whether there is a table.
    if (option.at("name") != "table") add_option_flag(command, option, flag_for(option), settings);
  }
}

void add_lab(CLI::App& command, std::string& path) {
  command.add_option("LAB", path, "A lab file, or - for standard input")->required();
}

void add_force(CLI::App& command, bool& force) {
  command.add_flag("--force", force, "Replace a file that is not an earlier output, such as a lab");
}

void declare_run(CLI::App& command, RunOptions& options) {
  add_lab(command, options.lab);
  command.add_flag("--json", options.json, "Print only the JSON array of results");
  command.add_flag("--steps", options.steps, "Narrate what the heap does on each line")
      ->excludes("--json");
}

void declare_explain(CLI::App& command, ExplainOptions& options) {
  command.add_option("FILE", options.file, "A lab, or a V8 .heapsnapshot")->required();
  add_option_flags(command, options.settings);
  command.add_option("--since", options.since, "An earlier snapshot: report only what has grown");
  command.add_flag("--json", options.json, "Print the facts as JSON");
}

void declare_compare(CLI::App& command, TextbookOptions& options) {
  add_lab(command, options.lab);
  add_option_flags(command, options.settings);
  command.add_flag("--json", options.json, "Print the answer as JSON");
}

void declare_simulate(CLI::App& command, TextbookOptions& options) {
  const json::value& collector = find_operation("simulate")->at("parameters").at(0);
  command.add_option("COLLECTOR", options.collector, "The collector to simulate")
      ->required()
      ->check(CLI::IsMember(words_at(collector, "choices")));
  declare_compare(command, options);
}

void declare_picture(CLI::App& command, PictureOptions& options) {
  add_lab(command, options.lab);
  command.add_option("-o,--output", options.output, "A file to write; its ending gives the format");
  add_force(command, options.force);
  const json::value run_options = Heap().call({"help", "run"});
  add_option_flag(command, *find_named(run_options.as_array(), "until_line"), "--line",
                  options.run_options);
  add_option_flags(command, options.settings);
}

void declare_draw(CLI::App& command, PictureOptions& options) {
  declare_picture(command, options);
  command.add_option("--format", options.drawing_format, "dot (the default), svg, png or pdf");
}

void declare_quiz(CLI::App& command, QuizOptions& options) {
  add_option_flags(command, options.settings);
  command.add_flag("--key", options.key, "Write the answer key, with the reasoning");
  command.add_option("-o,--output", options.output, "A file to write");
  add_force(command, options.force);
  command.add_flag("--json", options.json, "Write the sheet and its key as JSON");
}

// These flags name files. The operation's options of the same names take the files' contents.
void declare_check(CLI::App& command, CheckOptions& options) {
  command.add_option("LAB", options.labs, "Labs, or filled-in copies of the handout")->required();
  command.add_option("--handout", options.handout,
                     "The sheet that was set, or a folder with one for each file");
  command.add_option("--csv", options.csv, "Write the class table to this file");
  command.add_option("--gradescope", options.gradescope,
                     "Write one submission's results.json here");
  add_force(command, options.force);
  command.add_flag("--json", options.json, "Print the marks as JSON");
}

void declare_grade(CLI::App& command, GradeOptions& options) {
  command.add_option("COMMAND", options.command,
                     "The student's program and its arguments, after --");
  // The other options carry what the student's program printed.
  for (const char* name : {"part", "seed"}) {
    const json::value& option = declared_option("grade", name);
    add_option_flag(command, option, flag_for(option), options.settings);
  }
  command.add_option("--timeout", options.timeout, "Seconds to wait for each answer (default 3)")
      ->check(CLI::Range(0.01, 3600.0));
  command.add_flag("--json", options.json, "Print the report as JSON");
}

// Removes what follows `grade ... --`, which is the student's command. CLI11 would read a word such
// as [a,b] as two.
Words take_student_command(int& argc, char** argv) {
  const Words words(argv, argv + argc);
  const auto dashes = std::ranges::find(words, "--");
  if (argc < 2 || words[1] != "grade" || dashes == words.end()) return {};
  argc = static_cast<int>(dashes - words.begin());
  return {dashes + 1, words.end()};
}

// Adds a subcommand, whose arguments `declare(command, options)` describes.
template <class Options, class Declare>
void add(CLI::App& app, Action& action, const char* name, const char* summary,
         ExitStatus (*perform)(const Options&), Declare declare) {
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, summary);
  declare(*command, *options);
  command->callback([&action, options, perform] { action = [=] { return perform(*options); }; });
}

void add_subcommands(CLI::App& app, Action& action, const Words& student) {
  add(app, action, "run", "Run a lab, showing each operation's result", run, declare_run);
  app.add_subcommand("repl", "Type operations and see each result at once")->callback([&action] {
    action = repl;
  });
  add(app, action, "explain", "Find what is leaking, and what to change", explain, declare_explain);
  add(app, action, "simulate", "Work through a textbook collector on a lab's final heap", simulate,
      declare_simulate);
  add(app, action, "compare", "Set every collector side by side on a lab's final heap", compare,
      declare_compare);
  add(app, action, "draw", "Draw a lab's heap", draw, declare_draw);
  add(app, action, "plot", "Chart a lab's memory over time", plot, declare_picture);
  add(app, action, "quiz", "Write a worksheet", quiz, declare_quiz);
  add(app, action, "check", "Mark a lab's predictions, or a class's worksheets", check,
      declare_check);
  add(app, action, "grade", "Test a student's own collector", grade,
      [&](CLI::App& command, GradeOptions& options) {
        options.command = student;
        declare_grade(command, options);
      });
}

std::string usage(const CLI::App& app) {
  const std::string help = app.help();
  return help.substr(0, help.find_last_not_of('\n') + 1);
}

}  // namespace

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("HeapLab: a simulated heap for learning how garbage collectors work.", "heaplab");
  app.set_version_flag("--version", std::string("heaplab ") + heaplab_version());
  app.require_subcommand(0, 1);
  Action action;
  add_subcommands(app, action, take_student_command(argc, argv));

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    print(text.str());
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    throw Failure("heaplab: " + printable(error.what()) + "\n\n" + usage(app));
  }
  if (!action) throw Failure(usage(app));
  return action();
}

}  // namespace heaplab_cli
