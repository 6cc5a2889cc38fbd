#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hl {

/// The offset of the first byte that is not part of valid UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view bytes);

/// `text` with invalid bytes and control and direction-changing characters written as escapes, so
/// that it shows as itself on one line.
std::string printable(std::string_view text);

/// As `printable`, cut to about `most` bytes with "..." at the end.
std::string abbreviated(std::string_view text, std::size_t most = 60);

/// `text` in double quotes for a message.
std::string in_quotes(std::string_view text);

std::string lowercase(std::string_view text);

/// The word among `known` that `typed` is most likely a slip for.
std::optional<std::string_view> closest(std::string_view typed,
                                        std::span<const std::string_view> known);

}  // namespace hl
