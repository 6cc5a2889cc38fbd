// The engine against the naive model, on programs that the fuzzer's bytes spell.

#include <fuzzer/FuzzedDataProvider.h>

#include <boost/json/serialize.hpp>

#include "fuzz/guarded_session.hpp"
#include "model/model.hpp"

namespace {

namespace json = boost::json;

/// The rows of `help` up to `roots`, which is the last that the model knows.
json::array modelled_operations() {
  json::array rows = json::parse(hl::Session().exec_json(R"([["help"]])")).at(0).as_array();
  while (rows.back().at("name") != "roots") rows.pop_back();
  return rows;
}

json::value argument(FuzzedDataProvider& bytes, std::string_view kind, hl::model::Id last_id) {
  static const json::array values =
      json::parse(R"([0, 7, -1, 8.0, 18446744073709551615, true, false, "", "o1", "n0",
                      "error: object freed", null, [], {}])")
          .as_array();
  const unsigned roll = bytes.ConsumeIntegral<std::uint8_t>();
  if (roll == 255) return bytes.ConsumeIntegralInRange(-1, 0);
  if (roll > 215 &&
      (kind == "limit" || kind == "reference" || kind == "label" || kind == "finalizer")) {
    return nullptr;
  }
  if (kind == "size") return 8 * (1 + roll % 3);
  if (kind == "count") return 1 + roll % 12;
  if (kind == "limit") return 4 * (1 + roll);
  if (kind == "value") return values[roll % values.size()];
  if (kind == "object" || kind == "reference") {
    return json::string(
        hl::model::id_text(roll % 2 == 0 ? 1 + roll / 2 % (last_id + 1)
                                         : last_id - std::min<hl::model::Id>(last_id, roll / 32)));
  }
  if (kind == "finalizer") {
    return roll % 3 == 0 ? "log" : json::string("revive:n" + std::to_string(roll % 2));
  }
  if (kind == "options") {
    return roll % 2 == 0 ? json::object{{"promote_age", 1 + roll / 2 % 4}}
                         : json::object{{"collect_every", 1 + roll / 8}};
  }
  return json::string("n" + std::to_string(roll < 128 ? roll % 2 : roll % 24));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hl::fuzz;
  static const json::array modelled = modelled_operations();
  FuzzedDataProvider bytes(data, size);
  GuardedSession session;
  session.set_quota(R"({"work": null, "response_bytes": null})");
  hl::model::Model model;
  json::array events;
  const bool traced = bytes.ConsumeIntegral<std::uint8_t>() % 4 == 0;  // which is slower
  if (traced) {
    session.exec_json(R"([["trace", true]])");
    model.listen([&](const json::object& event) { events.push_back(event); });
  }
  const auto compare = [&](const json::array& operation) {
    const std::string request = json::serialize(operation);
    const json::value result = session.checked(session.exec_json("[" + request + "]")).at(0);
    require(result == model.exec(operation), request + " gave " + json::serialize(result));
    if (!traced) return;
    const std::string trace = session.exec_json(R"([["events"]])");
    require(json::parse(trace).at(0) == events, request + " traced " + trace);
    events.clear();
  };

  for (int count = 0; count < 120 && bytes.remaining_bytes() > 0; ++count) {
    const json::value& chosen = modelled[bytes.ConsumeIntegral<std::uint8_t>() % modelled.size()];
    json::array operation(1, chosen.at("name"));
    for (const json::value& parameter : chosen.at("parameters").as_array()) {
      operation.push_back(argument(bytes, parameter.at("kind").as_string(), model.heap().last_id));
    }
    compare(operation);
  }
  for (const char* look : {"gen_stats", "minor", "roots", "collect", "finalizer_log", "stats"}) {
    compare(json::array(1, look));
  }
  for (const auto& [id, object] : model.heap().objects) {
    if (object.values.empty() && object.weak.empty() && object.ephemerons.empty()) continue;
    compare({"inspect", hl::model::id_text(id)});
  }
  return 0;
}
