#pragma once

#include "classroom/grader.hpp"
#include "classroom/marking.hpp"
#include "protocol/operations.hpp"

namespace hl {

/// What `grade` and `check` keep between the calls of one conversation.
struct Classroom {
  std::unique_ptr<classroom::Grader> grader;
  std::vector<classroom::Marks> earlier_marks;
};

/// Lets the classroom make sandboxes under the quotas of `caller`, which must outlive them.
classroom::Engine classroom_engine(Machine& caller);

}  // namespace hl

// The operations that need more than a call of one of the machine's methods.
namespace hl::handlers {

Handler configure, collect, minor, record, events, narrate;  // machine_handlers.cpp
Handler explain;                                             // explain_handler.cpp
Handler simulate, compare;                                   // textbook_handlers.cpp
Handler draw, plot;                                          // picture_handlers.cpp
Handler quiz, grade;                                         // classroom_handlers.cpp
Handler check;                                               // check_handler.cpp
Handler help;                                                // help_handler.cpp

}  // namespace hl::handlers
