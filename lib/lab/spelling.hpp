#pragma once

#include "lab/vocabulary.hpp"

// Operations and results written the way that a lab writes them.

namespace hl {

/// `text` as one word of a lab: bare where that reads back the same, otherwise quoted.
std::string spell_word(std::string_view text);

/// With every string in quotes, and no spaces.
std::string spell_literal(const Value& value);

/// An operation as a line of a text lab.
std::string spell_operation(const Value& operation, const Vocabulary& vocabulary);

/// An id for reading: "o3", or "o3 (A)" if it has a name.
std::string show_id(Id id, const Aliases& aliases);

/// A value that a field holds, cut short if it is long.
std::string show_scalar(Scalar scalar, std::size_t most = 60);

/// A result for reading: ids with their names, and runs of ids as ranges.
std::string show_result(const Value& result, const Aliases& aliases);

/// A short result as it would be predicted: with names for ids.
std::string spell_prediction(const Value& result, const Aliases& aliases);

}  // namespace hl
