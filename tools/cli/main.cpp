// The command line's grammar. CLI11 is slow to compile, so only this file includes it: a subcommand
// is an options struct and a function, in a file of its own.

#include <heaplab/heaplab.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <functional>
#include <memory>
#include <new>
#include <sstream>
#include <string>

#include "failure.hpp"
#include "output.hpp"
#include "repl.hpp"
#include "run.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

// The subcommand that the arguments chose, bound to its options.
using Action = std::function<ExitStatus()>;

void add_run(CLI::App& app, Action& action) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App* command = app.add_subcommand("run", "Run a lab, showing each operation's result");
  command->add_option("LAB", options->lab, "A lab file, or - for standard input")->required();
  command->add_flag("--json", options->json, "Print only the JSON array of results");
  command->callback([&action, options] { action = [options] { return run(*options); }; });
}

void add_repl(CLI::App& app, Action& action) {
  CLI::App* command = app.add_subcommand("repl", "Type operations and see each result at once");
  command->callback([&action] { action = repl; });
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
  add_run(app, action);
  add_repl(app, action);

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

}  // namespace
}  // namespace heaplab_cli

int main(int argc, char** argv) {
  namespace cli = heaplab_cli;
  try {
    cli::use_utf8_locale();
    const cli::ExitStatus status = cli::dispatch(argc, argv);
    cli::flush_output();
    return static_cast<int>(status);
  } catch (const cli::Failure& failure) {
    cli::print_error(failure.what());
  } catch (const std::bad_alloc&) {
    cli::print_error("heaplab: this machine is out of memory");
  } catch (const std::exception& error) {
    cli::print_error("heaplab: internal error: " + cli::printable(error.what()));
  }
  return static_cast<int>(cli::ExitStatus::failure);
}
