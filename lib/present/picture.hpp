#pragma once

#include <optional>
#include <string>

#include "present/folding.hpp"

namespace hl {

/// What a drawing of the heap shows, with nothing about where. Its texts are ready to print.
struct Picture {
  enum class Region : std::uint8_t { roots, old, nursery };

  /// The globals, one or more frames, or one or more objects.
  struct Box {
    std::string key;  // the first object's id, "globals", or "frame" and a depth
    Region region = Region::roots;
    std::vector<std::string> lines{};
    Amount amount{};
    std::vector<std::pair<Id, Id>> ranges{};  // of its objects' ids; only the first few hundred
    bool garbage = false;
    bool finalizer_pending = false;
    bool highlighted = false;
  };

  /// A table has a weak arrow to each key, and an ephemeron's to each value.
  enum class Strength : std::uint8_t { strong, weak, ephemeron };

  /// All the references of one strength from one box to another.
  struct Arrow {
    std::uint32_t from;
    std::uint32_t to;
    Strength strength;
    std::string label{};
    std::uint64_t references = 0;
    bool remembered = false;  // from old to young
    bool highlighted = false;
  };

  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  std::string caption;
};

constexpr std::string_view text(Picture::Region region) {
  constexpr std::array<std::string_view, 3> texts{"roots", "old", "nursery"};
  return texts.at(static_cast<std::size_t>(region));
}

constexpr std::string_view text(Picture::Strength strength) {
  constexpr std::array<std::string_view, 3> texts{"strong", "weak", "ephemeron"};
  return texts.at(static_cast<std::size_t>(strength));
}

/// With a `subject`, the path that `why` gives for it is highlighted.
Picture picture_heap(const Graph& graph, const Reasons& reasons, const Aliases& aliases,
                     Ref subject, FoldingRules rules, Budget& budget);

}  // namespace hl
