// Flags that stand for options in the operation table. `option` is the table's declaration.
#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>

#include "heap.hpp"

namespace heaplab_cli {

// "--to-space" for `to_space`.
std::string flag_for(const boost::json::value& option);

// What `--help` shows after the flag, such as "N".
std::string placeholder_for(const boost::json::value& option);

// The option's value, from the text given with `flag`. Throws Failure if it cannot have that value.
boost::json::value read_flag(const boost::json::value& option, const std::string& flag,
                             const std::string& text);

// What to say if the object that `settings` names under `key` is unknown or freed.
Heap::Messages object_messages(const boost::json::object& settings, std::string_view key);

}  // namespace heaplab_cli
