#include "protocol/operations.hpp"

#include "protocol/operation_names.hpp"

namespace hl {

namespace {

constexpr auto operation_names = [] {
  std::array<std::string_view, declared::operations.size()> all;
  std::ranges::transform(declared::operations, all.begin(), &Operation::name);
  return all;
}();

constexpr Vocabulary words{
    [](std::string_view word) -> const Signature* { return find_operation(word); },
    operation_names};

}  // namespace

std::span<const Operation> all_operations() { return declared::operations; }

const Operation* find_operation(std::string_view name) {
  const Operation& likely = declared::operations[declared::likely_row(name)];
  return likely.name == name ? &likely : nullptr;
}

const Vocabulary& vocabulary() { return words; }

}  // namespace hl
