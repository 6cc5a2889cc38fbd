#pragma once

#include "protocol/context.hpp"

namespace hl::handlers {

// program_handlers.cpp: what a running program does
Handler alloc, chain, churn, set_field, get_field, copy_field, swap_fields, set_global, get_global,
    push_frame, pop_frame, set_local, get_local;

// collector_handlers.cpp
Handler limit, configure, collect, minor;

// inspection_handlers.cpp
Handler live, stats, gen_stats, finalizer_log, gen, label, inspect, roots, help;

// explain_handlers.cpp
Handler why, retained, cut, leaks, explain, record;

// trace_handlers.cpp
Handler trace, events, narrate;

// textbook_handlers.cpp
Handler simulate, compare;

// picture_handlers.cpp
Handler draw, plot;

// classroom_handlers.cpp
Handler quiz, grade;

// check_handler.cpp
Handler check;

}  // namespace hl::handlers
