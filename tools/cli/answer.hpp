// Reads the engine's JSON answers.
#pragma once

#include <boost/json/value.hpp>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace heaplab_cli {

boost::json::value parse_answer(std::string_view answer);

// The string under `key` in a JSON object.
inline std::string text_at(const boost::json::value& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

inline std::string text_at(const boost::json::object& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

// What a lab answers for one of its lines: {"line", "source", "shown", ...}.
using Entry = boost::json::object;
using EntryVisitor = std::function<void(const Entry&)>;

// Decodes the answer of `Heap::run_lab` one entry at a time, so that a long lab takes little
// memory. An entry is valid only during its visit, which must make no call on the heap that
// answered.
void for_each_entry(std::string_view answer, const EntryVisitor& visit);

// A stored string can look like an error, so only the hint tells that a line failed.
inline bool has_failed(const Entry& entry) { return entry.contains("hint"); }

// Whether Ctrl-C stopped this line, or came before it.
inline bool was_interrupted(const Entry& entry) {
  return has_failed(entry) && entry.at("shown") == "error: interrupted";
}

inline std::size_t line_of(const Entry& entry) { return entry.at("line").to_number<std::size_t>(); }

// The name of a line's operation, and the options that it was given. Either may be empty.
std::string operation_of(const Entry& entry);
boost::json::object options_of(const Entry& entry);

}  // namespace heaplab_cli
