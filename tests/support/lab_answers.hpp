#pragma once

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <string>

#include "protocol/session.hpp"

namespace hl::test {

inline constexpr std::string_view results_only = R"({"answer": "results"})";

inline boost::json::value run_lab(Session& session, std::string_view text,
                                  std::string_view options = Session::no_options) {
  return boost::json::parse(session.exec_lab(text, options));
}

/// The entry of a lab's last line, on a fresh heap.
inline boost::json::object last_step(std::string_view text,
                                     std::string_view options = Session::no_options) {
  Session session;
  const boost::json::value answer = run_lab(session, text, options);
  if (!answer.is_array()) throw std::invalid_argument(boost::json::serialize(answer));
  return answer.as_array().back().as_object();
}

inline boost::json::value last_result(std::string_view text) {
  return last_step(text).at("result");
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace hl::test
