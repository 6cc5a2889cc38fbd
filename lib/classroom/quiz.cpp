#include "classroom/quiz.hpp"

#include "classroom/tutor.hpp"
#include "lab/spelling.hpp"
#include "support/text.hpp"

namespace hl::classroom {

namespace {

/// The result with only the keys that the blank asks for.
Value asked_part(const Phrase& blank, const Value& result) {
  if (blank.kind != Phrase::Kind::object) return result;
  Value::Record part;
  for (const Phrase& member : blank.items) part.emplace_back(member.key, result.at(member.key));
  return part;
}

/// A script names objects inside its options, where a lab leaves names as they are.
void replace_names(Value& value, const Aliases& names) {
  if (auto* items = value.get<Value::List>()) {
    for (Value& item : *items) replace_names(item, names);
  } else if (auto* members = value.get<Value::Record>()) {
    for (auto& [key, member] : *members) replace_names(member, names);
  } else if (const Id id = names.id_of(value.text())) {
    value = ObjectId{id};
  }
}

}  // namespace

Quiz make_quiz(const Topic& topic, unsigned level, std::string_view seed, const Engine& engine) {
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
  std::vector<std::size_t> questions;
  for (std::size_t at = 0; at < lab.read.lines.size(); ++at) {
    const auto& blank = lab.read.lines[at].prediction;
    if (!blank) continue;
    if (!lab.stop_at(at)) return {};
    questions.emplace_back(at);
    const std::size_t start = &blank->source.front() - lab.text.data();
    key.append(lab.text, copied, start - copied);
    key += spell_prediction(asked_part(blank->phrase, lab.result), lab.names);
    for (const std::string& sentence : tutor.explain(at, nullptr)) {
      key += sentence.empty() ? "\n#" : "\n#   " + sentence;
    }
    copied = start + blank->source.size();
  }
  key.append(lab.text, copied);
  if (!lab.finish()) return {};
  Value operations = lab.read.operations;
  replace_names(operations, lab.names);
  return {lab.text, std::move(key), std::move(operations), std::move(questions)};
}

}  // namespace hl::classroom
