// The one judge of predictions, for labs that are run and for sheets that are marked.
#pragma once

#include <boost/json/value.hpp>
#include <optional>

#include "formats/aliases.hpp"
#include "formats/phrase.hpp"
#include "formats/signature.hpp"

namespace hl {

struct Verdict {
  boost::json::value expected;  // the prediction, with ids for names and without its blanks
  bool correct;
  std::optional<std::string> left_out;  // the first key that an inner object should have had
};

/// Compares a prediction with a result. Nothing if the prediction is all blanks. Only the top level
/// may leave keys out.
std::optional<Verdict> judge(const Phrase& prediction, const boost::json::value& result,
                             Gives gives, const Aliases& aliases);

}  // namespace hl
