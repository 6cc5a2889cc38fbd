#pragma once

#include "lab/vocabulary.hpp"

namespace hl {

/// Why an operation has just failed, and where it helps, what to write instead. `operation` is as
/// it ran, with ids for names.
std::string hint(const Outcome& outcome, const Value& operation, const Machine& machine,
                 const Vocabulary& vocabulary);

/// What is wrong with the option `key` of `given`, which are the options of `owner`.
std::string option_hint(std::string_view owner, std::span<const Option> declared,
                        const Value& given, std::string_view key, std::string_view collector = {});

}  // namespace hl
