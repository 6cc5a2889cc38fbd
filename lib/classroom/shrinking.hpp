#pragma once

#include "classroom/trial.hpp"

namespace hl::classroom {

/// Programs a little simpler than `trial`, the simplest first.
std::vector<Trial> simpler_trials(const Trial& trial, unsigned part, const Engine& engine);

}  // namespace hl::classroom
