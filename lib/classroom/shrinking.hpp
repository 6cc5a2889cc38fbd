#pragma once

#include "classroom/trial.hpp"

namespace hl::classroom {

/// Programs a little simpler than `trial`, the simplest first.
std::vector<Trial> simpler_trials(const Trial& trial, unsigned part, const Engine& engine);

/// Its first operation, its first two, and so on.
std::vector<Trial> prefixes(const Trial& trial);

}  // namespace hl::classroom
