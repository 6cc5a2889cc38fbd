#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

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
  invalid_value,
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
  constexpr auto texts = std::to_array<std::string_view>({
      "",
      "error: invalid arguments",
      "error: unknown operation",
      "error: unknown object",
      "error: object freed",
      "error: invalid size",
      "error: invalid count",
      "error: invalid limit",
      "error: invalid finalizer",
      "error: invalid field",
      "error: invalid name",
      "error: invalid value",
      "error: invalid setting",
      "error: no frame",
      "error: out of memory",
      "error: too large",
      "error: interrupted",
      "error: host out of memory",
      "error: internal error",
  });
  static_assert(texts.size() == static_cast<std::size_t>(Error::internal) + 1);
  return texts[static_cast<std::size_t>(error)];
}

/// A value, or the reason there is none.
template <class T>
struct [[nodiscard]] Result {
  Result(T result) : value(std::move(result)) {}
  Result(Error reason) : error(reason) {}

  T value{};
  Error error = Error::none;
};

template <class T>
constexpr bool failed(const Result<T>& result) {
  return failed(result.error);
}

}  // namespace hl
