#include "protocol/context.hpp"

#include "explain/analysis.hpp"

namespace hl {

Context::Context() = default;
Context::~Context() = default;

Analysis& Context::analysis() {
  if (!analysis_) analysis_ = std::make_unique<Analysis>(heap, origin);
  return *analysis_;
}

void Context::drop_analysis() { analysis_.reset(); }

void Context::write_amount(const Amount& amount) {
  out.begin_object();
  out.key("objects").number(amount.objects);
  out.key("bytes").number(amount.bytes);
  out.end_object();
}

std::size_t Context::mark_names(std::vector<bool>& used) const {
  history.mark_names(used);
  trace.mark_names(used);
  return heap.mark_names(used);
}

}  // namespace hl
