#pragma once

#include "classroom/worked_lab.hpp"

namespace hl::classroom {

/// What a student wrote on one line that the sheet asks about.
struct Answer {
  std::uint32_t line;
  std::string operation;  // as typed, and cut short
  std::string typed{};    // likewise
  std::optional<Phrase> phrase{};
  std::string garbled{};  // why what was typed could not be read
};

/// A student's copy of a sheet, reduced to its answers.
struct Copy {
  std::vector<Answer> answers{};  // one for each question
  std::string_view fault{};       // "unreadable", "changed" or "too large", if it cannot be marked
  std::string cause{};
};

/// `questions` are indexes of the sheet's lines.
Copy read_copy(std::string_view text, const WorkedLab& sheet,
               std::span<const std::size_t> questions, const Engine& engine);

}  // namespace hl::classroom
