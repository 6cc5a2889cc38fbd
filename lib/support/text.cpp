#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <cstdio>
#include <vector>

namespace hl {

namespace {

namespace utf = boost::nowide::utf;

bool is_invalid(utf::code_point point) { return point == utf::illegal || point == utf::incomplete; }

bool is_unprintable(utf::code_point point) {
  return point < 0x20 || (point >= 0x7f && point < 0xa0) || (point >= 0x200e && point <= 0x200f) ||
         (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069) ||
         point == 0xfeff || point == 0xfffe || point == 0xffff;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector distance(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = distance[i][j];
      if (i == 0 || j == 0) {
        best = i + j;
        continue;
      }
      best = std::min({distance[i - 1][j] + 1, distance[i][j - 1] + 1,
                       distance[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, distance[i - 2][j - 2] + 1);
      }
    }
  }
  return distance.back().back();
}

}  // namespace

std::optional<std::size_t> find_invalid_utf8(std::string_view bytes) {
  for (auto at = bytes.begin(); at != bytes.end();) {
    const auto start = at;
    if (is_invalid(utf::utf_traits<char>::decode(at, bytes.end()))) return start - bytes.begin();
  }
  return std::nullopt;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string shown;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    const utf::code_point point = utf::utf_traits<char>::decode(at, text.end());
    std::array<char, 12> escape{};
    if (is_invalid(point)) {
      at = start + 1;
      shown.append(escape.data(),
                   std::snprintf(escape.data(), escape.size(), "\\x%02x", *start & 0xff));
    } else if (is_unprintable(point)) {
      shown.append(escape.data(), std::snprintf(escape.data(), escape.size(), "\\u%04x", point));
    } else {
      shown.append(start, at);
    }
  }
  return shown;
}

std::string abbreviated(std::string_view text, std::size_t most) {
  if (text.size() <= most) return printable(text);
  while (most > 0 && utf::utf_traits<char>::is_trail(text[most])) --most;
  return printable(text.substr(0, most)) + "...";
}

std::string in_quotes(std::string_view text) { return '"' + abbreviated(text) + '"'; }

std::string lowercase(std::string_view text) {
  std::string lower(text);
  // Not std::tolower, which follows the host's locale.
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::optional<std::string_view> closest(std::string_view typed,
                                        std::span<const std::string_view> known) {
  constexpr std::size_t longest = 40;
  if (typed.size() > longest) return std::nullopt;
  const std::string lower = lowercase(typed);
  std::optional<std::string_view> best;
  std::size_t best_distance = (typed.size() + 1) / 3 + 1;
  for (const std::string_view word : known) {
    if (word.size() > longest) continue;
    const std::string candidate = lowercase(word);
    const bool extends = candidate.size() >= 4 && lower.starts_with(candidate);
    const std::size_t distance =
        extends && lower != candidate ? 1 : edit_distance(lower, candidate);
    if (distance < best_distance) {
      best = word;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace hl
