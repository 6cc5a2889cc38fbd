#pragma once

#include <string_view>

#include "formats/json_request.hpp"
#include "protocol/context.hpp"
#include "protocol/progress.hpp"

namespace hl {

/// One heap and the conversation with it: what a C handle holds. Each answer is JSON, valid until
/// the next call.
class Session {
 public:
  using Report = int (*)(void* user, std::uint64_t done, std::uint64_t total);

  Session();

  const char* exec_json(std::string_view request) noexcept;
  /// `lines_before` is for a lab that is run a part at a time.
  const char* exec_lab(std::string_view text, std::uint32_t lines_before = 0) noexcept;
  const char* import(std::string_view format, std::string_view bytes) noexcept;
  const char* set_quota(std::string_view json) noexcept;
  void set_progress(Report report, void* user) noexcept {
    report_ = report;
    report_user_ = user;
  }

  const Heap& heap() const { return context_.heap; }
  Context& context() { return context_; }
  Meter& meter() { return context_.runtime.meter; }

 private:
  template <class Serve>
  const char* answer(Serve&& serve) noexcept;
  template <class Run>
  void write_results(Run&& run);
  void write_refusal(const Refusal& refusal);
  void forget_unused_names();

  Context context_;
  Program program_;
  Progress progress_{program_, context_.runtime.meter};
  Heartbeat heartbeat_ = [this] { meter().report(); };
  RequestDecoder decoder_{program_, RequestDecoder::Dialect::strict, heartbeat_};
  Report report_ = nullptr;
  void* report_user_ = nullptr;
  std::size_t name_footprint_allowed_ = 0;
};

}  // namespace hl
