#pragma once

#include <functional>

#include "lab/program.hpp"
#include "lab/signature.hpp"
#include "lab/writer.hpp"
#include "machine/machine.hpp"
#include "support/refusal.hpp"

namespace hl {

/// How an operation ended, and what was to blame if it failed.
struct Outcome {
  Error error = Error::none;
  std::optional<std::size_t> argument{};     // counting from 0
  std::optional<std::string_view> option{};  // its key
  Id id = 0;                                 // the result, if that is an id
};

/// Called now and then while a large input is read.
using Heartbeat = std::function<void()>;

/// The operations that exist. lib/protocol, which has their table, supplies this to labs and to the
/// classroom.
class Vocabulary {
 public:
  virtual ~Vocabulary() = default;

  virtual Words names() const = 0;
  virtual const Signature* find(std::string_view name) const = 0;

  /// Checks a call, runs it, and writes its result or its error. `out` must have room for a scalar.
  virtual Outcome perform(Machine& machine, const Program& program, Call call,
                          Writer& out) const noexcept = 0;

  /// Reads a lab that is written as a request, and gives the line on which each operation starts.
  virtual Refused read_request(std::string_view text, const Heartbeat& heartbeat, Program& program,
                               std::vector<std::uint32_t>& lines) const = 0;

  /// Null if the call is malformed or names no operation.
  const Signature* signature_of(const Program& program, Call call) const {
    return call.has_name() ? find(program.text(call.words.front())) : nullptr;
  }
};

}  // namespace hl
