#pragma once

#include <boost/json/value.hpp>

#include "lab/value.hpp"

namespace hl {

Value from_json(const boost::json::value& json);

/// Nothing if the text is not JSON.
std::optional<Value> read_json(std::string_view text);

}  // namespace hl
