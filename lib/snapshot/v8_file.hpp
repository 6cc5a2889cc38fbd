#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/refusal.hpp"
#include "support/table.hpp"

namespace hl {

/// The tables of a V8 `.heapsnapshot`. Once `read_v8_file` accepts it, every index is in range.
struct V8File {
  struct Node {
    std::uint64_t id;
    std::uint64_t size : 56;
    std::uint64_t type : 8;
    std::uint32_t name;
    std::uint32_t edge_count;
  };
  struct Edge {
    std::uint32_t name_or_index;
    std::uint32_t to : 27;
    std::uint32_t type : 5;
  };

  std::vector<std::string> node_types;
  std::vector<std::string> edge_types;
  Table<Node> nodes;
  Table<Edge> edges;
  Table<std::string_view> strings;  // still in the file's bytes, quotes and escapes included
  std::uint32_t root = 0;

  bool is_indexed(Edge edge) const { return (indexed_types >> edge.type & 1) != 0; }
  std::uint32_t indexed_types = 0;  // a bit for each edge type that carries a number, not a name

  /// Only names are ever decoded, so the text of the program's strings is never copied.
  std::string string(std::uint32_t at) const;
};

inline constexpr std::uint64_t max_snapshot_bytes = std::uint64_t{16} << 30;

/// Is told how many bytes have been read. False cancels.
using ReadProgress = std::function<bool(std::size_t)>;

/// `file` refers to `bytes`. Memory grows with what is really there, whatever the header claims.
Refused read_v8_file(std::string_view bytes, const ReadProgress& progress, V8File& file);

}  // namespace hl
