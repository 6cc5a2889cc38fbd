#pragma once

#include "protocol/operations.hpp"

// The shape that each of the machine's results has in an answer.

namespace hl {

// These are short enough to need no paying for, so they can follow a change.
inline Error answer(Invocation& call, ObjectId object) {
  call.out.id(call.outcome.id = object.id);
  return Error::none;
}
inline Error answer(Invocation& call, Ref object) {
  return answer(call, ObjectId{call.machine.heap.objects.id(object)});
}
inline Error answer(Invocation& call, std::uint64_t number) {
  call.out.number(number);
  return Error::none;
}
inline Error done(Invocation& call) {
  call.out.boolean(true);
  return Error::none;
}
Error answer(Invocation& call, Generation generation);

Error answer(Invocation& call, const std::optional<Scalar>& value);
Error answer(Invocation& call, const IdList& ids);
Error answer(Invocation& call, const Amount& amount);
Error answer(Invocation& call, const Stats& stats);
Error answer(Invocation& call, const GenerationStats& stats);
Error answer(Invocation& call, const Inspection& inspection);
Error answer(Invocation& call, const RootSet& roots);
Error answer(Invocation& call, const Why& why);
Error answer(Invocation& call, const std::vector<Edge>& cut);
Error answer(Invocation& call, const std::vector<Leak>& leaks);

template <class T>
Error answer(Invocation& call, const Result<T>& result) {
  return failed(result) ? result.error : answer(call, result.value);
}

void write(Writer& out, const Slot& slot, const Names& names);

/// The keys of an event, inside a record that the caller begins and ends.
void write_members(Writer& out, const Event& event, const Names& names);

/// With `narrated`, each event also gets a sentence, as "text".
Error write_events(Writer& out, std::span<const Event> events, const Machine& machine,
                   bool narrated);

}  // namespace hl
