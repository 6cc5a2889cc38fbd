#pragma once

#include "formats/refusal.hpp"
#include "protocol/context.hpp"

namespace hl {

/// Applies the host's quotas, given as a JSON object: all of them, or none.
Refused apply_quota(Context& context, std::string_view json_text);

}  // namespace hl
