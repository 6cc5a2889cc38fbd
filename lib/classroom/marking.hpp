#pragma once

#include "classroom/tutor.hpp"

namespace hl::classroom {

/// One submission's marks.
struct Marks {
  struct Question {
    std::uint32_t line;
    std::string source;
    std::string_view verdict;  // right, wrong or unanswered
    Tutor::Sentences why{};
  };

  std::string name;
  std::string_view status = "marked";
  std::string message{};  // why it was not marked
  std::size_t out_of = 0;
  std::vector<Question> questions{};

  std::size_t score() const { return std::ranges::count(questions, "right", &Question::verdict); }
  bool is_full() const { return status == "marked" && score() == out_of; }
};

/// Marks copies of one sheet. The sheet is run once, and the copies are only read.
class Handout {
 public:
  /// Its questions are its blanks or, if it has none or is `marking_itself`, its predictions.
  Handout(std::string text, bool marking_itself, const Engine& engine);

  Marks mark(std::string name, std::string_view submission);
  /// For a submission that the host could not read.
  Marks refuse(std::string name, bool too_large, std::string problem) const {
    return {std::move(name), too_large ? "too large" : "unreadable", std::move(problem),
            questions_.size()};
  }

 private:
  std::optional<std::string> own_fault() const;
  std::optional<std::string> find_change(const ReadLab& copy) const;
  Marks::Question mark_question(std::size_t at, const LabLine& line, const Aliases& names);

  const Engine& engine_;
  WorkedLab lab_;
  Tutor tutor_{lab_, engine_};
  bool marking_itself_;
  std::vector<std::size_t> questions_;
};

}  // namespace hl::classroom
