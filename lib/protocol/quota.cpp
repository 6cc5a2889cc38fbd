#include "protocol/quota.hpp"

#include <boost/json/parse.hpp>

#include "formats/numbers.hpp"
#include "formats/text.hpp"

namespace hl {

Refused apply_quota(Context& context, std::string_view json_text) {
  boost::system::error_code status;
  const boost::json::value parsed = boost::json::parse(json_text, status);
  if (!parsed.is_object()) return Refusal{R"(expected a JSON object, such as {"objects": 1000})"};

  for (const auto& [key, value] : parsed.get_object()) {
    if (key != "objects" && key != "work" && key != "response_bytes") {
      return Refusal{"unknown quota " + in_quotes(key) + "; use objects, work or response_bytes"};
    }
    if (!value.is_null() && !integer_in(value, 0)) {
      return Refusal{"the quota " + in_quotes(key) +
                     " must be null or an integer from 0 to 2^53 - 1"};
    }
  }
  for (const auto& [key, value] : parsed.get_object()) {
    const std::uint64_t most = integer_in(value, 0).value_or(Meter::unlimited);
    if (key == "objects") {
      context.runtime.settings.most_objects = std::min<std::uint64_t>(most, max_objects);
    }
    if (key == "work") context.runtime.meter.work_left = most;
    if (key == "response_bytes") context.most_response_bytes = most;
  }
  return std::nullopt;
}

}  // namespace hl
