#pragma once

#include "check.hpp"
#include "grade.hpp"
#include "grammar.hpp"
#include "quiz.hpp"

namespace heaplab_cli {

using Words = std::vector<std::string>;

// Removes what follows `grade ... --`, which is the student's command. CLI11 would read a word such
// as [a,b] as two.
inline Words take_student_command(int& argc, char** argv) {
  const Words words(argv, argv + argc);
  const auto dashes = std::ranges::find(words, "--");
  if (argc < 2 || words[1] != "grade" || dashes == words.end()) return {};
  argc = static_cast<int>(dashes - words.begin());
  return {dashes + 1, words.end()};
}

inline void declare_quiz(CLI::App& command, QuizOptions& options) {
  command.add_option("--topic", options.topic, "Leave it out to list the topics");
  command.add_option("--seed", options.seed, "Any text, such as a student's id")->default_val("0");
  command.add_option("--level", options.level, "How hard (default 1)")->check(CLI::Range(1, 3));
  command.add_flag("--key", options.key, "Write the answer key, with the reasoning");
  command.add_option("-o,--output", options.output, "A file to write");
  add_force(command, options.force);
  command.add_flag("--json", options.json, "Write the sheet and its key as JSON");
}

inline void declare_check(CLI::App& command, CheckOptions& options) {
  command.add_option("LAB", options.labs, "Labs, or filled-in copies of the handout")->required();
  command.add_option("--handout", options.handout,
                     "The sheet that was set, or a folder with one for each file");
  command.add_option("--csv", options.csv, "Write the class table to this file");
  command.add_option("--gradescope", options.gradescope,
                     "Write one submission's results.json here");
  add_force(command, options.force);
  command.add_flag("--json", options.json, "Print the marks as JSON");
}

inline void declare_grade(CLI::App& command, GradeOptions& options) {
  command.add_option("COMMAND", options.command,
                     "The student's program and its arguments, after --");
  command.add_option("--part", options.part, "Test up to this Part (default 4)")
      ->check(CLI::Range(1, 4));
  command.add_option("--seed", options.seed, "Any text, for other programs than the usual");
  command.add_option("--timeout", options.timeout, "Seconds to wait for each answer (default 3)")
      ->check(CLI::Range(0.01, 3600.0));
  command.add_flag("--json", options.json, "Print the report as JSON");
}

inline void add_classroom_subcommands(CLI::App& app, Action& action, const Words& student) {
  add(app, action, "quiz", "Write a worksheet", quiz, declare_quiz);
  add(app, action, "check", "Mark a lab's predictions, or a class's worksheets", check,
      declare_check);
  add(app, action, "grade", "Test a student's own collector", grade,
      [&](CLI::App& command, GradeOptions& options) {
        options.command = student;
        declare_grade(command, options);
      });
}

}  // namespace heaplab_cli
