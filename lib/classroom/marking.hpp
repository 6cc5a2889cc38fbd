#pragma once

#include "classroom/copy.hpp"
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

/// A file that was handed in.
struct Submission {
  std::string_view name;
  std::optional<std::string_view> text;
  // Without a text: why the host could not read the file.
  std::string_view problem;
  bool too_large;
};

/// Marks copies of one sheet. The copies are only read. The sheet runs once, and at each question
/// it waits while every copy's answer is judged and explained.
class Handout {
 public:
  /// Is told the length of each piece of text that the marks gain, and may stop the engine.
  using CountText = std::function<void(std::size_t bytes)>;

  /// Its questions are its blanks or, if it has none or is `marking_itself`, its predictions.
  Handout(std::string text, bool marking_itself, const Engine& engine, CountText count_text);

  /// The marks mean nothing if the engine has stopped.
  std::vector<Marks> mark(std::span<const Submission> submissions) &&;

 private:
  std::optional<std::string> own_fault() const;
  void mark_question(std::size_t number, std::span<const Copy> copies, std::span<Marks> everyone);
  Marks::Question mark_answer(std::size_t line, const Answer& answer);

  const Engine& engine_;
  WorkedLab lab_;
  Tutor tutor_{lab_, engine_};
  bool marking_itself_;
  CountText count_text_;
  std::vector<std::size_t> questions_;
};

}  // namespace hl::classroom
