#pragma once

#include <span>

#include "formats/signature.hpp"
#include "protocol/context.hpp"

namespace hl {

struct Operation : Signature {
  enum Trait : std::uint8_t {
    needs_frame = 1,
    loops = 2,       // its first argument counts rounds
    only_reads = 4,  // so an analysis of the heap stays good
    collects = 8,    // it sets up before it meters anything, so it must not start with no work left
  };

  Handler* run;
  unsigned traits = 0;

  constexpr bool has(Trait trait) const { return (traits & trait) != 0; }
};

std::span<const Operation> all_operations();

const Operation* find_operation(std::string_view name);

const Vocabulary& vocabulary();

}  // namespace hl
