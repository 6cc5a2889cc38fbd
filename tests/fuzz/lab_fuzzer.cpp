#include "fuzz/guarded_session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hl::fuzz;
  GuardedSession session;
  if (size % 2 == 0) session.exec_json(R"([["record", true, {"steps": 3, "watch": "o1"}]])");
  const boost::json::value answer = session.checked(session.exec_lab(as_text(data, size)));
  if (answer.is_object()) {
    require(session.heap().objects.last_id() == 0, "a refused lab ran");
    return 0;
  }
  session.checked(
      session.exec_json(R"([["explain"], ["explain", {"object": "o1"}], ["draw"], ["plot"]])"));

  // Marking runs under quotas of its own, which are too generous for a fuzzer's pace.
  if (session.meter().work_left == 0 || session.heap().objects.last_id() > 500) return 0;
  if (as_text(data, size).find("=>") == std::string_view::npos) return 0;
  for (const boost::json::value& entry : answer.as_array()) {
    if (entry.at("result") == "error: too large") return 0;
  }
  hl::JsonWriter lab;
  lab.text(as_text(data, size));
  session.checked(session.exec_json(R"([["check", {"gradescope": true, "submissions": [{"lab": )" +
                                    std::string(lab.text_from(0)) + "}]}]]"));
  return 0;
}
