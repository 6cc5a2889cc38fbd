#pragma once

#include "failure.hpp"

namespace heaplab_cli {

// Reads the command line and performs its subcommand. Wrong arguments throw Failure.
ExitStatus dispatch(int argc, char** argv);

}  // namespace heaplab_cli
