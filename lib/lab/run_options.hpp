#pragma once

#include <array>

#include "lab/options.hpp"

namespace hl {

/// What a run answers for each line: everything, the result alone, or all but the operation and the
/// result. A host that needs less is spared most of the cost.
enum class AnswerForm : std::uint8_t { entries, results, text };

inline constexpr auto answer_forms =
    std::to_array<std::string_view>({"entries", "results", "text"});

// clang-format off
inline constexpr auto run_options = std::to_array<Option>({
  {.name = "steps", .type = Option::Type::integer, .summary = "Narrate each line, and cut a run of like steps short after this many.", .least = 1, .most = 10'000},
  {.name = "until_line", .type = Option::Type::integer, .summary = "Stop after this line."},
  {.name = "until_collection", .type = Option::Type::integer, .summary = "Interrupt the line that until_line gives as this collection of it starts.", .least = 1},
  {.name = "first_line", .type = Option::Type::integer, .summary = "The number of the text's first line.", .fallback = "1", .least = 1, .most = 1'000'000'000},
  {.name = "answer", .type = Option::Type::choice, .summary = "What to give for each line.", .fallback = "entries", .choices = answer_forms},
});
// clang-format on

/// What holds for one run of a lab.
struct RunOptions {
  std::size_t steps = 0;  // 0 for no narration
  std::uint64_t until_line = max_bytes;
  std::uint64_t until_collection = 0;  // 0 lets the line finish
  std::uint32_t first_line = 1;
  AnswerForm answer = AnswerForm::entries;

  static RunOptions of(const Options& given) {
    return {static_cast<std::size_t>(given.whole("steps")),
            given.number("until_line").value_or(max_bytes), given.whole("until_collection"),
            static_cast<std::uint32_t>(given.whole("first_line")),
            static_cast<AnswerForm>(given.choice("answer"))};
  }
};

}  // namespace hl
