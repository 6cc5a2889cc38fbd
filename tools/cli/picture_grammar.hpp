#pragma once

#include "grammar.hpp"

namespace heaplab_cli {

inline void add_picture_subcommands(CLI::App& /*app*/, Action& /*action*/) {}

}  // namespace heaplab_cli
