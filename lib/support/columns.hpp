#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace hl {

using Row = std::vector<std::string>;

/// Lines up rows of equal length. The first holds the headings, and a column with nothing under its
/// heading is left out.
inline std::string in_columns(std::span<const Row> rows) {
  const auto width_of = [](const std::string& cell) -> std::size_t {
    return std::ranges::count_if(cell, [](char byte) { return (byte & 0xc0) != 0x80; });
  };
  std::vector<std::size_t> widths(rows.front().size());
  for (std::size_t column = 0; column < widths.size(); ++column) {
    std::size_t& width = widths[column];
    for (const Row& row : rows.subspan(1)) width = std::max(width, width_of(row[column]));
    if (width != 0) width = std::max(width, width_of(rows.front()[column]));
  }

  std::string table;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      table += row[column];
      table.append(widths[column] + 2 - width_of(row[column]), ' ');
    }
    table.erase(table.find_last_not_of(' ') + 1);
    table += '\n';
  }
  return table;
}

}  // namespace hl
