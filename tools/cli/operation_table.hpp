#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace heaplab_cli {

// The engine's answer to `help`: a row for each operation, with its parameters and options.
const boost::json::array& operation_table();

// The row, parameter or option of that name. Null if there is none.
const boost::json::value* find_named(const boost::json::array& list, std::string_view name);

inline const boost::json::value* find_operation(std::string_view name) {
  return find_named(operation_table(), name);
}

// An option that the operation is known to have.
inline const boost::json::value& declared_option(std::string_view operation,
                                                 std::string_view name) {
  return *find_named(find_operation(operation)->at("options").as_array(), name);
}

// The strings under `key`, such as an option's "choices". Empty if it has no such key.
std::vector<std::string> words_at(const boost::json::value& declaration, std::string_view key);

// Whether `simulate` takes this option for that collector.
bool suits_collector(const boost::json::value& option, std::string_view collector);

// What an option takes, such as "a whole number from 1 to 3".
std::string describe_values(const boost::json::value& option);

// That, its default, and the collectors that it is limited to.
std::string describe_option(const boost::json::value& option);

// A line of the overview in the REPL's `help`.
std::string overview_line(std::string_view usage, std::string_view summary);

// An operation with its parameters, options and result.
std::string describe_operation(const boost::json::value& operation);

}  // namespace heaplab_cli
