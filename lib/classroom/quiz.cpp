#include "classroom/quiz.hpp"

#include "classroom/tutor.hpp"
#include "formats/text.hpp"

namespace hl::classroom {

namespace json = boost::json;

namespace {

/// The result with only the keys that the blank asks for.
json::value asked_part(const Phrase& blank, const json::value& result) {
  if (blank.kind != Phrase::Kind::object) return result;
  json::object part;
  for (const Phrase& member : blank.items) part[member.key] = result.at(member.key);
  return part;
}

/// A script names objects inside its options, where a lab leaves names as they are.
void replace_names(json::value& value, const Aliases& names) {
  if (value.is_array())
    for (json::value& item : value.get_array()) replace_names(item, names);
  if (value.is_object())
    for (auto& member : value.get_object()) replace_names(member.value(), names);
  if (value.is_string() && names.is_declared(value.get_string()))
    value = id_text(names.id_of(value.get_string()));
}

}  // namespace

json::object make_quiz(const Topic& topic, unsigned level, std::string_view seed,
                       const Engine& engine) {
  const std::string title = std::string(topic.name) + ", level " + std::to_string(level);
  Sheet sheet(title + ", " + std::string(seed), level);
  topic.write(sheet);
  const std::string heading = "# Worksheet: " + title + ", for " + abbreviated(seed) + "\n";
  const std::string instructions =
      "#\n# Replace each ? with the result, and change nothing else. Write\n"
      "# objects by name and lists in brackets, as in [A, C] or [].\n\n";
  WorkedLab lab(heading + instructions + sheet.text, engine);

  Tutor tutor(lab, engine);
  std::string key = heading + "# The answer key\n\n";
  std::size_t copied = heading.size() + instructions.size();
  json::array questions;
  for (std::size_t at = 0; at < lab.read.lines.size(); ++at) {
    const auto& blank = lab.read.lines[at].prediction;
    if (!blank) continue;
    if (!lab.stop_at(at)) return {};
    questions.emplace_back(at);
    const std::size_t start = &blank->source.front() - lab.text.data();
    key.append(lab.text, copied, start - copied);
    key += spell_prediction(asked_part(blank->phrase, lab.result(at)), lab.names);
    for (const std::string& sentence : tutor.explain(at, nullptr)) {
      key += sentence.empty() ? "\n#" : "\n#   " + sentence;
    }
    copied = start + blank->source.size();
  }
  key.append(lab.text, copied);
  if (!lab.finish()) return {};
  json::value operations = lab.read.operations;
  replace_names(operations, lab.names);
  return {{"topic", topic.name},   {"level", level}, {"seed", seed},
          {"sheet", lab.text},     {"key", key},     {"operations", operations},
          {"questions", questions}};
}

}  // namespace hl::classroom
