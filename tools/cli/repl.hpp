#pragma once

#include "failure.hpp"

namespace heaplab_cli {

// `heaplab repl`: runs lab lines on one heap as they are typed or piped in.
ExitStatus repl();

}  // namespace heaplab_cli
