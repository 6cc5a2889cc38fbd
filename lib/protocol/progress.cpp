#include "protocol/progress.hpp"

#include "protocol/operations.hpp"

namespace hl {

std::uint64_t Progress::weight(Call call) const {
  const Operation* operation =
      call.has_name() ? find_operation(program_.text(call.words.front())) : nullptr;
  const bool loops = operation != nullptr && operation->trait == Operation::loops &&
                     call.words.size() > 1 && call.words[1].kind() == Word::Kind::integer &&
                     call.words[1].payload() <= operation->parameters[0].most;
  return loops ? std::max<std::uint64_t>(call.words[1].payload(), 1) : 1;
}

Progress::Position Progress::position() {
  if (set_) return *set_;
  if (calls_started_ == 0) return {0, std::max<std::uint64_t>(program_.size(), 1)};
  if (total_ == 0) {
    for (const Call call : program_) total_ += weight(call);
    next_to_weigh_ = program_.begin();
    calls_weighed_ = done_ = 0;
  }
  for (; calls_weighed_ + 1 < calls_started_; ++calls_weighed_, ++next_to_weigh_) {
    done_ += weight(*next_to_weigh_);
  }
  return {done_ + meter_.loop_rounds_done, total_};
}

}  // namespace hl
