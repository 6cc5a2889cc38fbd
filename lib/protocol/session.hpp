#pragma once

#include <string_view>

#include "protocol/dispatch.hpp"
#include "protocol/json_request.hpp"

namespace hl {

/// One heap and the conversation with it: what a C handle holds. Each answer is JSON, valid until
/// the next call.
class Session {
 public:
  using Report = int (*)(void* user, std::uint64_t done, std::uint64_t total);

  static constexpr std::string_view no_options = "{}";

  Session();
  ~Session();

  const char* exec_json(std::string_view request) noexcept;
  /// `options` is a JSON object.
  const char* exec_lab(std::string_view text, std::string_view options = no_options) noexcept;
  const char* import(std::string_view format, std::string_view bytes) noexcept;
  const char* set_quota(std::string_view json) noexcept;
  void set_progress(Report report, void* user) noexcept {
    report_ = report;
    report_user_ = user;
  }

  const Heap& heap() const { return machine_.heap; }
  Machine& machine() { return machine_; }
  Meter& meter() { return machine_.meter; }

 private:
  template <class Serve>
  const char* answer(Serve&& serve) noexcept;
  template <class Run>
  void write_results(Run&& run);
  void write_refusal(const Refusal& refusal);

  Machine machine_;
  std::unique_ptr<Classroom> classroom_;
  Dispatcher dispatcher_{classroom_.get()};
  AnswerQuota answer_quota_{machine_.meter};
  JsonWriter out_{answer_quota_};
  Program program_;
  Progress progress_{program_, machine_.meter};
  Heartbeat heartbeat_ = [this] { meter().report(); };
  RequestDecoder decoder_{program_, RequestDecoder::Dialect::strict, heartbeat_};
  Report report_ = nullptr;
  void* report_user_ = nullptr;
};

}  // namespace hl
