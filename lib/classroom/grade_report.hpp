#pragma once

#include "classroom/grader.hpp"

namespace hl::classroom {

/// The last answer of the `grade` operation.
boost::json::object report(const Grader& grader);

}  // namespace hl::classroom
