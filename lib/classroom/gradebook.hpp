#pragma once

#include "classroom/marking.hpp"

// Marks, in the forms that people and other programs read.

namespace hl::classroom {

/// "3 of 4 right", or why it was not marked.
std::string summary(const Marks& marks);

std::string to_csv(std::span<const Marks> everyone);
std::string to_text(std::span<const Marks> everyone);

}  // namespace hl::classroom
