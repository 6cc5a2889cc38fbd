#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "input.hpp"

namespace heaplab_cli {

// "name:line:column: cause", then the line with a caret under the column. Lines and columns count
// from 1, columns in characters; 0 stands for one that is not known.
std::string diagnostic(const Input& input, std::size_t line, std::size_t column,
                       std::string_view cause);

}  // namespace heaplab_cli
