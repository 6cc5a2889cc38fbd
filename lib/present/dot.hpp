#pragma once

#include "present/picture.hpp"

namespace hl {

/// The picture in Graphviz's language. Whatever has a colour also has a word or a line style.
std::string to_dot(const Picture& picture);

}  // namespace hl
