#pragma once

#include <boost/json/value.hpp>
#include <string>

#include "formats/aliases.hpp"
#include "formats/signature.hpp"

// Operations and results written the way that a lab writes them.

namespace hl {

/// `text` as one word of a lab: bare where that reads back the same, otherwise quoted.
std::string spell_word(std::string_view text);

/// An operation as a line of a text lab.
std::string spell_operation(const boost::json::value& operation, const Vocabulary& vocabulary);

/// An id for reading: "o3", or "o3 (A)" if it has a name.
std::string show_id(Id id, const Aliases& aliases);

/// A result for reading: ids with their names, and runs of ids as ranges.
std::string show_result(const boost::json::value& result, const Aliases& aliases);

/// As `show_result`, for a list of ids as the engine writes it, which may be too long to parse.
std::string show_ids(std::string_view list, const Aliases& aliases);

/// A short result as it would be predicted: with names for ids.
std::string spell_prediction(const boost::json::value& result, const Aliases& aliases);

}  // namespace hl
