#include "protocol/sandbox.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "gc/nested_meter.hpp"
#include "protocol/collection_answer.hpp"
#include "protocol/operations.hpp"
#include "protocol/session.hpp"

namespace hl {

namespace json = boost::json;

namespace {

class SessionSandbox : public classroom::Sandbox {
 public:
  SessionSandbox(std::shared_ptr<Pace> payer, std::uint32_t callers_most_objects)
      : payer_(std::move(payer)) {
    context_.is_sandbox = true;
    context_.runtime.settings.most_objects = std::min(most_objects, callers_most_objects);
  }

  json::value call(const json::value& operation) override { return call(operation, *payer_); }

  json::value call(const json::value& operation, Pace& payer) override {
    const std::string request = "[" + json::serialize(operation) + "]";
    Allowance allowance;
    json::value answer = serve(payer, allowance, [&] { return session_.exec_json(request); });
    return answer.is_array() ? std::move(answer.get_array().front()) : answer;
  }

  json::array run_lab(std::string_view part, std::uint32_t lines_before) override {
    // A `record` line in an earlier part has no more say in these than it has in a whole lab.
    context_.lab_answer = LabAnswer::entries;
    context_.last_line_to_run = max_bytes;
    context_.collection_to_stop_at = 0;
    json::value entries =
        serve(*payer_, lab_allowance_, [&] { return session_.exec_lab(part, lines_before); });
    return std::move(entries.as_array());
  }

  json::value preview(Collection kind) override {
    Allowance allowance = lab_allowance_;
    return serve(*payer_, allowance, [&] {
      context_.begin_response();
      preview_collection(context_, kind);
      return context_.out.finish();
    });
  }

  const Heap& heap() const override { return context_.heap; }
  Analysis* analysis(Pace& payer) override { return context_.analysis(payer); }
  void forget_generations() override { context_.runtime.settings.minor_first = false; }

 private:
  static constexpr std::uint32_t most_objects = 1'000'000;

  /// What is left of the sandbox's own quotas.
  struct Allowance {
    std::uint64_t work = 20'000'000;
    std::uint64_t response_bytes = 32'000'000;
  };

  template <class Request>
  json::value serve(Pace& payer, Allowance& allowance, Request&& request) {
    session_.meter().work_left = allowance.work;
    context_.most_response_bytes = allowance.response_bytes;
    const std::string_view answer = [&] {
      const NestedMeter nested(session_.meter(), payer);
      return request();
    }();
    allowance.work = session_.meter().work_left;
    allowance.response_bytes -= std::min<std::uint64_t>(allowance.response_bytes, answer.size());

    // These are no results to mark anyone against. The caller's whole operation fails instead.
    payer_->fail(context_.host_failure);
    if (context_.ran_out_of_objects && context_.runtime.settings.most_objects < most_objects) {
      payer_->fail(Error::too_large);
    }
    // Parsing an answer takes several times as long as writing it.
    if (payer.stop(1 + 4 * answer.size() / bytes_per_unit_of_work) || failed(payer_->error())) {
      return json::array(1, nullptr);
    }
    json::parse_options options;
    options.max_depth = 2 * max_nesting;
    return json::parse(answer, {}, options);
  }

  std::shared_ptr<Pace> payer_;
  Session session_;
  Context& context_ = session_.context();
  Allowance lab_allowance_;
};

}  // namespace

classroom::Engine classroom_engine(Runtime& caller) {
  const auto pace = std::make_shared<Pace>(caller.meter);
  const auto sandbox = [pace, &caller] {
    return std::make_unique<SessionSandbox>(pace, caller.settings.most_objects);
  };
  return {sandbox, vocabulary(), pace};
}

}  // namespace hl
