// The engine against the naive model, on programs that the fuzzer's bytes spell.

#include <fuzzer/FuzzedDataProvider.h>

#include <boost/json/serialize.hpp>

#include "fuzz/guarded_session.hpp"
#include "model/model.hpp"
#include "protocol/operations.hpp"

namespace {

namespace json = boost::json;
using hl::Expects;

json::value argument(FuzzedDataProvider& bytes, Expects kind, hl::Id last_id) {
  const auto number = [&](int least, int most) {
    return bytes.ConsumeIntegralInRange(least, most);
  };
  const int roll = number(0, 255);
  if (roll == 255) return number(-1, 0);
  if (roll > 215 && takes_null(kind)) return nullptr;
  switch (kind) {
    case Expects::size:
      return 8 * (1 + roll % 3);
    case Expects::count:
      return 1 + roll % 12;
    case Expects::limit:
      return 4 * (1 + roll);
    case Expects::object:
    case Expects::reference:
      return json::string(hl::id_text(roll % 2 == 0
                                          ? 1 + roll / 2 % (last_id + 1)
                                          : last_id - std::min<hl::Id>(last_id, roll / 32)));
    case Expects::finalizer:
      return roll % 3 == 0 ? "log" : json::string("revive:n" + std::to_string(roll % 2));
    case Expects::options:
      return roll % 2 == 0 ? json::object{{"promote_age", 1 + roll / 2 % 4}}
                           : json::object{{"collect_every", 1 + roll / 8}};
    default:
      return json::string("n" + std::to_string(roll < 128 ? roll % 2 : roll % 24));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hl::fuzz;
  const auto all = hl::all_operations();
  const auto modelled = all.first(hl::find_operation("roots") - all.data() + 1);
  FuzzedDataProvider bytes(data, size);
  GuardedSession session;
  session.set_quota(R"({"work": null})");
  if (bytes.ConsumeBool()) session.exec_json(R"([["trace", true]])");
  hl::model::Model model;
  const auto compare = [&](const json::array& operation) {
    const std::string request = json::serialize(operation);
    const json::value result = session.checked(session.exec_json("[" + request + "]")).at(0);
    require(result == model.exec(operation), request + " gave " + json::serialize(result));
  };

  for (int count = 0; count < 120 && bytes.remaining_bytes() > 0; ++count) {
    const hl::Operation& chosen = modelled[bytes.ConsumeIntegral<std::uint8_t>() % modelled.size()];
    json::array operation(1, json::string(chosen.name));
    for (const hl::Parameter& parameter : chosen.parameters) {
      operation.push_back(argument(bytes, parameter.kind, session.heap().objects.last_id()));
    }
    compare(operation);
  }
  for (const char* look : {"gen_stats", "minor", "roots", "collect", "finalizer_log", "stats"}) {
    compare(json::array(1, look));
  }
  return 0;
}
