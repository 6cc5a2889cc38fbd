#pragma once

#include <map>

#include "classroom/worked_lab.hpp"
#include "present/heap_explainer.hpp"

namespace hl::classroom {

/// Explains a lab's results in terms of its heap.
class Tutor {
 public:
  using Sentences = std::vector<std::string>;

  Tutor(WorkedLab& lab, const Engine& engine) : lab_(lab), engine_(engine) {}

  /// Why a line gives what it does. With a wrong `answer`, only what that answer got wrong.
  /// The lab must have stopped at that line. Once the tutor has used up its own quota of work,
  /// which takes thousands of mistakes about a very large heap, it has nothing more to say.
  Sentences explain(std::size_t line, const Value* answer);

 private:
  Sentences reason(std::size_t line, const Value* answer);
  Sentences about_collection(std::size_t line, Collection kind, const Value* answer);
  Sentences about_live(std::size_t line, const Value* answer);
  Sentences about_counts(std::size_t line, const Value* answer);
  Sentences about_simulation(std::size_t line, const Value* answer);
  Sentences about_load(std::size_t line);
  Sentences about_error(std::size_t line);
  Sentences narration(std::size_t line) const;
  Sentences about_generation(std::size_t line);

  /// The narration, up to and including a line, of the steps that pass `test`.
  Sentences history(std::size_t line, const std::function<bool(const Event&)>& test);
  std::string why_absent(std::size_t line, Id id);
  /// What `question(explainer)` gives, or an empty answer if there is no work left for it.
  template <class Question>
  auto ask_explainer(Question&& question);
  std::string why_kept(Ref object, std::optional<Collection> kind);
  const Heap& heap() const { return lab_.sandbox.machine.heap; }
  std::string show(Id id) const { return show_id(id, lab_.names); }

  static constexpr std::uint64_t most_work = 100'000'000;

  WorkedLab& lab_;
  const Engine& engine_;
  Meter meter_{most_work};
  Budget budget_{meter_};

  // About the line last explained, since a class repeats its mistakes.
  std::size_t line_ = 0;
  std::map<std::string, Sentences> said_;
  Value simulation_;
};

}  // namespace hl::classroom
