#include <cstdlib>
#include <exception>
#include <new>

#include "destination.hpp"
#include "failure.hpp"
#include "grammar.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

// For an exception that `main` cannot catch: one of no standard type, or one thrown from a
// destructor, while another is being reported, or while CLI11's globals are being made. The
// priority installs it before those globals. The handler allocates nothing, as memory may be what
// ran out.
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
