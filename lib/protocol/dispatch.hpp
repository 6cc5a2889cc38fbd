#pragma once

#include "protocol/json_writer.hpp"
#include "protocol/operations.hpp"
#include "protocol/progress.hpp"

namespace hl {

/// Checks calls against the operation table, and runs them.
class Dispatcher final : public Vocabulary {
 public:
  /// With no classroom, it refuses `quiz`, `check` and `grade`.
  constexpr explicit Dispatcher(Classroom* classroom) : classroom_(classroom) {}

  Words names() const override;
  const Signature* find(std::string_view name) const override { return find_operation(name); }
  Outcome perform(Machine& machine, const Program& program, Call call,
                  Writer& out) const noexcept override;
  Refused read_request(std::string_view text, const Heartbeat& heartbeat, Program& program,
                       std::vector<std::uint32_t>& lines) const override;

  /// Performs every call in turn. If it fails for lack of host memory, it does so before the first.
  void perform_all(Machine& machine, Program& program, JsonWriter& out, Progress& progress) const;

 private:
  Classroom* classroom_;
};

}  // namespace hl
