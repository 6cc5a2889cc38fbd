#pragma once

#include "gc/runtime.hpp"
#include "lab/answer_quota.hpp"
#include "support/refusal.hpp"

namespace hl {

/// Applies the host's quotas, given as a JSON object: all of them, or none.
Refused apply_quota(Runtime& runtime, AnswerQuota& answers, std::string_view json_text);

}  // namespace hl
