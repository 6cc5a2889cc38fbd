#include "classroom/worked_lab.hpp"

#include "formats/numbers.hpp"

namespace hl::classroom {

namespace json = boost::json;

ReadLab::ReadLab(std::string_view text, const Vocabulary& vocabulary) {
  Program program;
  refused = read_lab(text, vocabulary, Aliases(), [] {}, program, lines);
  if (refused) return;
  for (const Call call : program) {
    json::array& words = operations.emplace_back(json::array()).get_array();
    for (const Word word : call.words) words.push_back(program.to_json(word));
  }
}

WorkedLab::WorkedLab(std::string source, const Engine& engine)
    : text(std::move(source)), read(text, engine.vocabulary) {
  if (read.refused) return;
  // Narration is long, so a long lab goes without.
  constexpr std::size_t most_lines_narrated = 500;
  const std::unique_ptr<Sandbox> sandbox = engine.sandbox();
  if (read.lines.size() <= most_lines_narrated) {
    sandbox->call({"record", true, json::object{{"steps", 20}}});
  }
  entries_ = sandbox->run_lab(text).get_array();

  // A quota's error is no answer to mark anyone against, unless the lab itself predicts it.
  for (std::size_t line = 0; line < entries_.size(); ++line) {
    const json::value* correct = entry(line).if_contains("correct");
    too_large |= result(line) == "error: too large" && (correct == nullptr || *correct == false);
    bind_name(line, names);
    for (const json::value& step : steps(line))
      cut_short_ |= step.at("event") == "folded" || step.at("event") == "dropped";
  }
}

std::span<const json::value> WorkedLab::steps(std::size_t line) const {
  const json::value* found = entry(line).if_contains("steps");
  if (found == nullptr) return {};
  return {found->get_array().data(), found->get_array().size()};
}

void WorkedLab::bind_name(std::size_t line, Aliases& aliases) const {
  const std::string& name = read.lines[line].name;
  if (name.empty()) return;
  aliases.declare(name);
  aliases.bind(name, id_in(result(line)));
}

}  // namespace hl::classroom
