#pragma once

#include "classroom/sandbox.hpp"
#include "classroom/topics.hpp"

namespace hl::classroom {

/// The answer to the `quiz` operation: a sheet and its key. Empty if the engine has stopped.
boost::json::object make_quiz(const Topic& topic, unsigned level, std::string_view seed,
                              const Engine& engine);

}  // namespace hl::classroom
