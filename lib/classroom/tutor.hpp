#pragma once

#include <map>

#include "classroom/witness.hpp"

namespace hl::classroom {

/// Explains a lab's results in terms of its heap.
class Tutor {
 public:
  using Sentences = std::vector<std::string>;

  Tutor(const WorkedLab& lab, const Engine& engine) : lab_(lab), engine_(engine) {}

  /// Why a line gives what it does. With a wrong `answer`, only what that answer got wrong.
  Sentences explain(std::size_t line, const boost::json::value* answer);

 private:
  Sentences reason(std::size_t line, const boost::json::value* answer);
  Sentences about_collection(std::size_t line, Collection kind, const boost::json::value* answer);
  Sentences about_live(std::size_t line, const boost::json::value* answer);
  Sentences about_counts(std::size_t line, const boost::json::value* answer);
  Sentences about_simulation(std::size_t line, const boost::json::value* answer);
  Sentences about_load(std::size_t line);
  Sentences about_error(std::size_t line);
  Sentences narration(std::size_t line) const;
  Sentences about_generation(std::size_t line) const;

  /// The narration, up to and including a line, of the steps that pass `test`.
  Sentences history(std::size_t line,
                    const std::function<bool(const boost::json::object&)>& test) const;
  std::string why_absent(std::size_t line, Id id);
  Witness& before(std::size_t line);
  std::string show(Id id) const { return show_id(id, lab_.names); }

  const WorkedLab& lab_;
  const Engine& engine_;
  std::map<std::size_t, Witness> witnesses_;
  std::map<std::pair<std::size_t, std::string>, Sentences> said_;  // a class repeats its mistakes
};

}  // namespace hl::classroom
