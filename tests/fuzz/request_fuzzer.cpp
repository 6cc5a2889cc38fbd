#include "fuzz/guarded_session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hl::fuzz;
  GuardedSession session;
  const boost::json::value answer = session.checked(session.exec_json(as_text(data, size)));
  if (answer.is_object()) {
    require(session.heap().objects.last_id() == 0, "a refused request ran");
    return 0;
  }
  boost::json::parse_options options;
  options.max_depth = 200;
  boost::system::error_code unreadable;
  const boost::json::value request =
      boost::json::parse(as_text(data, size), unreadable, {}, options);
  require(unreadable || request.as_array().size() == answer.as_array().size(),
          "not one result each");
  return 0;
}
