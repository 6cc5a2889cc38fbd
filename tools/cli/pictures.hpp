#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "failure.hpp"

namespace heaplab_cli {

struct PictureOptions {
  std::string lab;
  std::string output = "-";
  std::string format;  // empty to go by the output's name
  std::optional<std::uint32_t> line;
  bool force = false;
};

struct DrawOptions : PictureOptions {
  std::string highlight;
  std::optional<std::uint32_t> most;
  std::optional<std::uint32_t> fold_from;
};

ExitStatus draw(const DrawOptions& options);
ExitStatus plot(const PictureOptions& options);

}  // namespace heaplab_cli
