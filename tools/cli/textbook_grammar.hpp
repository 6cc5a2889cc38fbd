#pragma once

#include "grammar.hpp"

namespace heaplab_cli {

inline void add_textbook_subcommands(CLI::App& /*app*/, Action& /*action*/) {}

}  // namespace heaplab_cli
