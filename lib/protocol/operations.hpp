#pragma once

#include <span>

#include "formats/signature.hpp"
#include "protocol/context.hpp"

namespace hl {

struct Operation : Signature {
  enum class Trait : std::uint8_t {
    none,
    needs_frame,
    loops,  // its first argument counts rounds
  };

  Handler* run;
  Trait trait = Trait::none;
};

std::span<const Operation> all_operations();

const Operation* find_operation(std::string_view name);

const Vocabulary& vocabulary();

}  // namespace hl
