#include "protocol/context.hpp"

#include "classroom/marking.hpp"
#include "explain/analysis.hpp"
#include "gc/whole_heap.hpp"

namespace hl {

Context::Context() = default;
Context::~Context() = default;

void Context::abandon_answer(std::size_t start, Error error) {
  // An answer that is thrown away took time too. After a few, the response counts as full.
  constexpr unsigned most_overflows = 16;
  const bool overflowed = failed(check_response(JsonWriter::longest_scalar));
  if (overflowed && ++overflows_ == most_overflows) response_room_ = 0;

  if (error == Error::host_out_of_memory || error == Error::internal) host_failure = error;
  ran_out_of_objects |=
      error == Error::too_large && heap.objects.count() >= runtime.settings.most_objects;
  out.truncate(start);
}

Analysis* Context::analysis(Pace& pace) {
  if (!analysis_ && !stop_before_reading(heap, pace)) {
    analysis_ = std::make_unique<Analysis>(heap, origin);
  }
  return analysis_.get();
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
