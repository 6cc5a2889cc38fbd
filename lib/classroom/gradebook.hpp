#pragma once

#include "classroom/marking.hpp"

// Marks, in the forms that people and other programs read.

namespace hl::classroom {

boost::json::object to_json(const Marks& marks);
boost::json::object to_gradescope(const Marks& marks);
std::string to_csv(std::span<const Marks> everyone);
std::string to_text(std::span<const Marks> everyone);

}  // namespace hl::classroom
