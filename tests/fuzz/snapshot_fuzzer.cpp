#include "fuzz/guarded_session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hl::fuzz;
  GuardedSession session;
  if (session.checked(session.import("v8", as_text(data, size))).as_object().contains("error")) {
    require(session.heap().objects.last_id() == 0, "a refused snapshot left objects");
    return 0;
  }
  session.checked(session.exec_json(
      R"([["explain"], ["leaks", 3], ["explain", {"object": "o3"}], ["explain", {"object": "o6"}],
          ["cut", "o4"], ["inspect", "o2"], ["draw"], ["compare"]])"));
  session.checked(session.import("v8-earlier", as_text(data, size)));
  session.checked(session.exec_json(
      R"([["alloc", 8], ["set_field", "o2", "new", "o3"], ["explain"], ["collect"], ["explain"]])"));
  return 0;
}
