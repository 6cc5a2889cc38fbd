#include "protocol/quota.hpp"

#include "protocol/json_value.hpp"
#include "support/text.hpp"

namespace hl {

Refused apply_quota(Runtime& runtime, AnswerQuota& answers, std::string_view json_text) {
  const Value parsed = read_json(json_text).value_or(nullptr);
  if (!parsed.is<Value::Record>())
    return Refusal{R"(expected a JSON object, such as {"objects": 1000})"};

  for (const auto& [key, value] : parsed.members()) {
    if (key != "objects" && key != "work" && key != "response_bytes") {
      return Refusal{"unknown quota " + in_quotes(key) + "; use objects, work or response_bytes"};
    }
    if (!value.is_null() &&
        (!value.is<std::uint64_t>() || *value.get<std::uint64_t>() > max_bytes)) {
      return Refusal{"the quota " + in_quotes(key) +
                     " must be null or an integer from 0 to 2^53 - 1"};
    }
  }
  for (const auto& [key, value] : parsed.members()) {
    const std::uint64_t most = value.is_null() ? Meter::unlimited : *value.get<std::uint64_t>();
    if (key == "objects") {
      runtime.settings.most_objects = std::min<std::uint64_t>(most, max_objects);
    }
    if (key == "work") runtime.meter.work_left = most;
    if (key == "response_bytes") answers.most_bytes = most;
  }
  return std::nullopt;
}

}  // namespace hl
