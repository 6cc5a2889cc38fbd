#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <memory>

#include "explain/analysis.hpp"
#include "formats/signature.hpp"

namespace hl::classroom {

/// A fresh heap of its own, under quotas, to run a program on. All its work is paid for as it is
/// done, by `payer` or else by the engine's `pace`. Once that has stopped, results mean nothing.
class Sandbox {
 public:
  virtual ~Sandbox() = default;

  virtual boost::json::value call(const boost::json::value& operation) = 0;
  virtual boost::json::value call(const boost::json::value& operation, Pace& payer) = 0;
  /// Runs the next lines of a lab, and gives their entries. All its parts share one set of quotas.
  virtual boost::json::array run_lab(std::string_view part, std::uint32_t lines_before) = 0;
  /// The result that a collection would give now. Nothing is freed.
  virtual boost::json::value preview(Collection kind) = 0;

  virtual const Heap& heap() const = 0;
  /// Null if `payer` stops it.
  virtual Analysis* analysis(Pace& payer) = 0;

  /// Makes heap pressure run one major and no minor, as it does before generations are taught.
  virtual void forget_generations() = 0;
};

/// What the classroom needs from the layer above it, which knows the operations.
struct Engine {
  std::function<std::unique_ptr<Sandbox>()> sandbox;
  const Vocabulary& vocabulary;
  std::shared_ptr<Pace> pace;  // the caller's quota

  bool has_stopped() const { return failed(pace->error()); }
};

}  // namespace hl::classroom
