#include "classroom/sandbox.hpp"

#include "lab/value_builder.hpp"

namespace hl::classroom {

constexpr std::uint32_t most_sandbox_objects = 1'000'000;

Sandbox::Sandbox(const Engine& engine) : engine_(engine) {
  machine.runtime.settings.most_objects =
      std::min(most_sandbox_objects, engine.settings.most_objects);
}

Value Sandbox::call(std::span<const Value> operation, Budget& payer) {
  Program program;
  program.begin_call();
  for (const Value& word : operation) program.add(word);
  program.end_call();
  Allowance allowance;
  const auto run = [&](Writer& out) {
    return engine_.vocabulary.perform(machine, program, *program.begin(), out).error;
  };
  return result_of(run, allowance, payer);
}

Value Sandbox::result_of(const std::function<Error(Writer&)>& run, Allowance& allowance,
                         Budget& payer) {
  AnswerQuota quota(machine.meter);
  quota.most_bytes = allowance.response_bytes;
  quota.begin_response();
  ValueBuilder out(quota, 0);
  machine.meter.work_left = allowance.work;
  machine.meter.cancelled = false;
  const Error error = [&] {
    const NestedMeter nested(machine.meter, payer);
    return run(out);
  }();
  allowance.work = machine.meter.work_left;
  allowance.response_bytes -= std::min<std::uint64_t>(allowance.response_bytes, out.size());

  // Nobody can be marked against an error that only the caller's circumstances caused, so the
  // caller's whole operation fails instead.
  const std::uint32_t most_objects = machine.runtime.settings.most_objects;
  const bool met_callers_quota = error == Error::too_large && most_objects < most_sandbox_objects &&
                                 machine.heap.objects.count() >= most_objects;
  if (met_callers_quota || error == Error::host_out_of_memory || error == Error::internal)
    engine_.budget->fail(error);

  // A Value takes several times as long to build as its text does to write.
  if (payer.stop(1 + 4 * out.size() / bytes_per_unit_of_work) || engine_.has_stopped())
    return nullptr;
  out.result.expand_ranges();
  return std::move(out.result);
}

}  // namespace hl::classroom
