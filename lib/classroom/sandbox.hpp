#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <memory>

#include "formats/signature.hpp"
#include "heap/heap.hpp"

namespace hl::classroom {

/// A fresh heap of its own, under quotas, to run a program on.
class Sandbox {
 public:
  virtual ~Sandbox() = default;

  virtual boost::json::value call(const boost::json::value& operation) = 0;
  virtual boost::json::value run_lab(std::string_view text) = 0;
  virtual const Heap& heap() const = 0;

  /// Makes heap pressure run one major and no minor, as it does before generations are taught.
  virtual void forget_generations() = 0;
};

/// What the classroom needs from the layer above it, which knows the operations.
struct Engine {
  std::function<std::unique_ptr<Sandbox>()> sandbox;
  const Vocabulary& vocabulary;
};

}  // namespace hl::classroom
