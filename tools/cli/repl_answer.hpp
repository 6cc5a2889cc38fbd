#pragma once

#include <string>

#include "answer.hpp"
#include "session.hpp"

namespace heaplab_cli {

// The lines that the REPL prints for an entry. Reports, tables and pictures are as their commands
// print them. Any other answer takes one line, unless it is for a terminal or has narration.
std::string repl_answer(const Entry& entry, Session& session, bool on_terminal);

}  // namespace heaplab_cli
