#pragma once

#include "classroom/dice.hpp"
#include "classroom/trial.hpp"

namespace hl::classroom {

/// A random program of about `length` operations of that Part, and then some that look at the heap.
Trial random_trial(Dice& dice, unsigned part, std::size_t length, const Engine& engine);

/// Short programs on long lists, which defeat a recursive marker.
std::vector<Trial> deep_trials(unsigned part, const Engine& engine);

/// A loop under constant minor collections, beside `old` old objects.
Trial churning_trial(std::uint64_t old, std::uint64_t allocations, const Engine& engine);

}  // namespace hl::classroom
