#pragma once

#include <cstdint>
#include <string_view>

namespace hl {

/// Why an operation failed. Errors are values; `guarded` turns an exception into one.
enum class [[nodiscard]] Error : std::uint8_t {
  none,
  invalid_arguments,
  unknown_operation,
  unknown_object,
  object_freed,
  invalid_size,
  invalid_count,
  invalid_limit,
  invalid_finalizer,
  invalid_field,
  invalid_name,
  invalid_setting,
  no_frame,
  out_of_memory,
  too_large,
  interrupted,
  host_out_of_memory,
  internal,
};

constexpr bool failed(Error error) { return error != Error::none; }

/// The result that users see.
constexpr std::string_view text(Error error) {
  switch (error) {
    case Error::none:
      break;
    case Error::invalid_arguments:
      return "error: invalid arguments";
    case Error::unknown_operation:
      return "error: unknown operation";
    case Error::unknown_object:
      return "error: unknown object";
    case Error::object_freed:
      return "error: object freed";
    case Error::invalid_size:
      return "error: invalid size";
    case Error::invalid_count:
      return "error: invalid count";
    case Error::invalid_limit:
      return "error: invalid limit";
    case Error::invalid_finalizer:
      return "error: invalid finalizer";
    case Error::invalid_field:
      return "error: invalid field";
    case Error::invalid_name:
      return "error: invalid name";
    case Error::invalid_setting:
      return "error: invalid setting";
    case Error::no_frame:
      return "error: no frame";
    case Error::out_of_memory:
      return "error: out of memory";
    case Error::too_large:
      return "error: too large";
    case Error::interrupted:
      return "error: interrupted";
    case Error::host_out_of_memory:
      return "error: host out of memory";
    case Error::internal:
      return "error: internal error";
  }
  return {};
}

/// A small value, or the reason there is none.
template <class T>
struct [[nodiscard]] Result {
  Result(T result) : value(result) {}
  Result(Error reason) : error(reason) {}

  T value{};
  Error error = Error::none;
};

template <class T>
constexpr bool failed(const Result<T>& result) {
  return failed(result.error);
}

}  // namespace hl
