#pragma once

#include <boost/json/parse.hpp>
#include <cstdio>
#include <cstdlib>

#include "gc/verifier.hpp"
#include "protocol/session.hpp"

namespace hl::fuzz {

inline void require(bool condition, const std::string& complaint) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", complaint.c_str());
  std::abort();
}

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// A session as a careful host would set it up for a stranger.
class GuardedSession : public Session {
 public:
  GuardedSession() { set_quota(R"({"objects": 2000, "work": 20000, "response_bytes": 200000})"); }

  /// Every answer must be JSON, and leave a sound heap.
  boost::json::value checked(std::string_view answer) const {
    boost::system::error_code unreadable;
    boost::json::parse_options options;
    options.max_depth = 200;
    boost::json::value value = boost::json::parse(answer, unreadable, {}, options);
    require(!unreadable, "not JSON: " + std::string(answer));
    const std::optional<std::string> corruption = find_corruption(heap());
    require(!corruption, corruption.value_or(""));
    return value;
  }
};

}  // namespace hl::fuzz
