#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heap.hpp"

namespace heaplab_cli {

// The engine's operation table, laid out for reading.
class OperationHelp {
 public:
  explicit OperationHelp(Heap& heap);

  [[nodiscard]] std::vector<std::string> names() const;

  // One line for each operation.
  [[nodiscard]] std::string overview() const;

  // One operation with its parameters and result, if there is one of that name.
  [[nodiscard]] std::optional<std::string> describe(std::string_view name) const;

 private:
  boost::json::array operations_;
};

}  // namespace heaplab_cli
