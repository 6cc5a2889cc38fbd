// The one judge of predictions, for labs that are run and for sheets that are marked.
#pragma once

#include <optional>

#include "lab/phrase.hpp"
#include "lab/signature.hpp"
#include "machine/aliases.hpp"

namespace hl {

struct Verdict {
  Value expected;  // the prediction, with ids for names and without its blanks
  bool correct;
  std::optional<std::string> left_out;  // the first key that an inner object should have had
};

/// Compares a prediction with a result. Nothing if the prediction is all blanks. Only the top level
/// may leave keys out. The result must have had its ranges expanded.
std::optional<Verdict> judge(const Phrase& prediction, const Value& result, Gives gives,
                             const Aliases& aliases);

}  // namespace hl
