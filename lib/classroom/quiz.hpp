#pragma once

#include "classroom/sandbox.hpp"
#include "classroom/topics.hpp"

namespace hl::classroom {

struct Quiz {
  std::string sheet;
  std::string key;
  Value operations;                    // with ids for names
  std::vector<std::size_t> questions;  // indexes of the operations
};

/// Incomplete if the engine has stopped.
Quiz make_quiz(const Topic& topic, unsigned level, std::string_view seed, const Engine& engine);

}  // namespace hl::classroom
