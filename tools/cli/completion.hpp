#pragma once

#include <string_view>

#include "line_editor.hpp"
#include "session.hpp"

namespace heaplab_cli {

// What Tab offers at the end of `typed`: operations, choices and options from the operation table,
// the session's names, or files.
LineEditor::Candidates completions(std::string_view typed, const Session& session);

}  // namespace heaplab_cli
