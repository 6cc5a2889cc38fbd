#pragma once

#include <boost/json/value.hpp>
#include <optional>

#include "formats/aliases.hpp"
#include "formats/line_scanner.hpp"
#include "formats/signature.hpp"

namespace hl {

/// A bare word as the JSON it spells: a number, true, false or null, or else a string.
boost::json::value read_bare_word(std::string_view word);

/// The JSON that a phrase stands for, with names left as they are.
boost::json::value to_json(const Phrase& phrase);

bool has_blank(const Phrase& phrase);

struct Verdict {
  boost::json::value expected;  // the prediction, with ids for names and without its blanks
  bool correct;
};

/// Compares a prediction with a result. Nothing if the prediction is all blanks.
std::optional<Verdict> judge(const Phrase& prediction, const boost::json::value& result,
                             Gives gives, const Aliases& aliases);

}  // namespace hl
