#pragma once

#include "formats/program.hpp"
#include "protocol/context.hpp"
#include "protocol/operations.hpp"
#include "protocol/progress.hpp"

namespace hl {

inline constexpr std::string_view revive_prefix = "revive:";

/// Null if the call is malformed or names no operation.
inline const Operation* operation_of(const Program& program, Call call) {
  return call.has_name() ? find_operation(program.text(call.words.front())) : nullptr;
}

/// Checks a call, runs it, and writes its result or its error. It needs
/// `JsonWriter::longest_scalar` bytes of room, and cannot then fail.
void dispatch(Context& context, const Program& program, Call call) noexcept;

/// Dispatches every call in turn. If it fails for lack of host memory, it does so before the first.
void dispatch_all(Context& context, Program& program, Progress& progress);

}  // namespace hl
