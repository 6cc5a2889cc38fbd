#include "protocol/sandbox.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "protocol/operations.hpp"
#include "protocol/session.hpp"

namespace hl {

namespace json = boost::json;

namespace {

class SessionSandbox : public classroom::Sandbox {
 public:
  explicit SessionSandbox(Meter& payer) : payer_(payer) {
    Context& context = session_.context();
    context.is_sandbox = true;
    context.runtime.settings.most_objects = 1'000'000;
    context.most_response_bytes = 32'000'000;
  }

  json::value call(const json::value& operation) override {
    const std::string request = "[" + json::serialize(operation) + "]";
    json::value answer = serve([&] { return session_.exec_json(request); });
    return answer.is_array() ? std::move(answer.get_array().front()) : answer;
  }
  json::value run_lab(std::string_view text) override {
    return serve([&] { return session_.exec_lab(text); });
  }
  const Heap& heap() const override { return session_.heap(); }
  void forget_generations() override { session_.context().runtime.settings.minor_first = false; }

 private:
  static constexpr std::uint64_t most_work = 20'000'000;

  template <class Request>
  json::value serve(Request&& request) {
    session_.meter().work_left = most_work;
    const std::string_view answer = request();
    payer_.charge(1 + most_work - session_.meter().work_left);
    // That is no result to mark anyone against. The caller's whole operation fails instead.
    if (session_.context().host_was_full) boost::throw_exception(std::bad_alloc());
    json::parse_options options;
    options.max_depth = 2 * max_nesting;
    return json::parse(answer, {}, options);
  }

  Meter& payer_;
  Session session_;
};

}  // namespace

classroom::Engine classroom_engine(Meter& payer) {
  return {[&payer] { return std::make_unique<SessionSandbox>(payer); }, vocabulary()};
}

}  // namespace hl
