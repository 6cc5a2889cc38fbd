#include <array>
#include <boost/json/serialize.hpp>

#include "fuzz/guarded_session.hpp"

namespace {

// An odd number of them, so that each is tried with recording and without.
constexpr std::array run_options{
    "{}",
    R"({"steps": 3})",
    R"({"steps": 1, "answer": "text"})",
    R"({"answer": "results"})",
    R"({"steps": 20, "until_line": 14, "until_collection": 2})",
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hl::fuzz;
  GuardedSession session;
  if (size % 2 == 0) session.exec_json(R"([["record", true, {"watch": "o1"}]])");
  const char* options = run_options.at(size % run_options.size());
  const boost::json::value answer = session.checked(session.exec_lab(as_text(data, size), options));
  if (answer.is_object()) {
    require(session.heap().objects.last_id() == 0, "a refused lab ran");
    return 0;
  }
  session.checked(
      session.exec_json(R"([["explain"], ["explain", {"object": "o1"}], ["draw"], ["plot"]])"));

  // Marking runs under quotas of its own, which are too generous for a fuzzer's pace.
  if (session.meter().work_left == 0 || session.heap().objects.last_id() > 500) return 0;
  if (std::string_view(options).find("until_line") != std::string_view::npos) return 0;
  if (as_text(data, size).find("=>") == std::string_view::npos) return 0;
  if (boost::json::serialize(answer).find("error: too large") != std::string::npos) return 0;
  session.checked(session.exec_json(R"([["check", {"gradescope": true, "submissions": [{"lab": )" +
                                    boost::json::serialize(as_text(data, size)) + "}]}]]"));
  return 0;
}
