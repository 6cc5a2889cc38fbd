// The command line's grammar. A subcommand is an options struct and a function, in a file of its
// own.

#include <heaplab/heaplab.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <exception>
#include <new>
#include <sstream>
#include <string>

#include "classroom_grammar.hpp"
#include "destination.hpp"
#include "explain.hpp"
#include "failure.hpp"
#include "output.hpp"
#include "picture_grammar.hpp"
#include "repl.hpp"
#include "run.hpp"
#include "terminal.hpp"
#include "textbook_grammar.hpp"

namespace heaplab_cli {
namespace {

void declare_run(CLI::App& command, RunOptions& options) {
  add_lab(command, options.lab);
  command.add_flag("--json", options.json, "Print only the JSON array of results");
  command.add_flag("--steps", options.steps, "Narrate what the heap does on each line")
      ->excludes("--json");
}

void declare_explain(CLI::App& command, ExplainOptions& options) {
  command.add_option("FILE", options.file, "A lab, or a V8 .heapsnapshot")->required();
  command.add_option("--object", options.object,
                     "Explain one object: o12, a lab's name, or V8's @345");
  command.add_option("--since", options.since, "An earlier snapshot: report only what has grown");
  command.add_option("--suspects", options.suspects, "How many suspects to show (default 3)")
      ->check(CLI::Range(0, 100));
  command.add_flag("--json", options.json, "Print the facts as JSON");
}

void add_subcommands(CLI::App& app, Action& action, const Words& student) {
  add(app, action, "run", "Run a lab, showing each operation's result", run, declare_run);
  app.add_subcommand("repl", "Type operations and see each result at once")->callback([&action] {
    action = repl;
  });
  add(app, action, "explain", "Find what is leaking, and what to change", explain, declare_explain);
  add_textbook_subcommands(app, action);
  add_picture_subcommands(app, action);
  add_classroom_subcommands(app, action, student);
}

std::string usage(const CLI::App& app) {
  const std::string help = app.help();
  return help.substr(0, help.find_last_not_of('\n') + 1);
}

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

// For an exception that `main` cannot catch: one of no standard type, or one thrown from a
// destructor, while another is being reported, or while CLI11's globals are being made. The
// priority puts this ahead of those. The handler allocates nothing, as memory may be what ran out.
[[gnu::constructor(101)]] void exit_instead_of_aborting() {
  std::set_terminate([] {
    print_error("heaplab: internal error, or this machine is out of memory");
    std::_Exit(static_cast<int>(ExitStatus::failure));
  });
}

}  // namespace
}  // namespace heaplab_cli

int main(int argc, char** argv) {
  namespace cli = heaplab_cli;
  try {
    cli::use_utf8_locale();
    cli::survive_file_size_limit();
    const cli::ExitStatus status = cli::dispatch(argc, argv);
    cli::flush_output();
    return static_cast<int>(status);
  } catch (const cli::Interruption&) {
    cli::print_error("heaplab: interrupted");
    return static_cast<int>(cli::ExitStatus::interrupted);
  } catch (const cli::Failure& failure) {
    cli::print_error(failure.what());
  } catch (const std::bad_alloc&) {
    cli::print_error("heaplab: this machine is out of memory");
  } catch (const std::exception& error) {
    cli::print_error("heaplab: internal error: " + cli::printable(error.what()));
  }
  return static_cast<int>(cli::ExitStatus::failure);
}
