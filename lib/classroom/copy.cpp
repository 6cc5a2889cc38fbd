#include "classroom/copy.hpp"

#include <map>

#include "support/text.hpp"

namespace hl::classroom {

namespace {

constexpr std::size_t most_garbled = 50;
constexpr std::size_t most_bytes_added = std::size_t{256} << 10;
constexpr std::size_t longest_quotation = 200;

/// Removes the prediction from a line. False if it has none.
bool remove_prediction(std::string& text, std::size_t line) {
  std::size_t start = 0;
  for (; line > 1; --line) {
    start = text.find_first_of("\r\n", start);
    start += line_break(std::string_view(text).substr(start));
  }
  const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
  const std::size_t arrow = text.find("=>", start);
  if (arrow >= end) return false;
  text.erase(arrow, end - arrow);
  return true;
}

std::optional<std::string> find_change(const ReadLab& sheet, const ReadLab& copy) {
  for (std::size_t at = 0; at < copy.lines.size(); ++at) {
    const LabLine& line = copy.lines[at];
    const bool same = at < sheet.lines.size() && copy.operations[at] == sheet.operations[at] &&
                      line.name == sheet.lines[at].name;
    if (same) continue;
    return "line " + std::to_string(line.number) + " has " + in_quotes(line.source) +
           " where the handout has " +
           (at < sheet.lines.size() ? in_quotes(sheet.lines[at].source) : "nothing more");
  }
  if (copy.lines.size() == sheet.lines.size()) return std::nullopt;
  return "it ends before the handout's " + in_quotes(sheet.lines[copy.lines.size()].source);
}

}  // namespace

Copy read_copy(std::string_view text, const WorkedLab& sheet,
               std::span<const std::size_t> questions, const Engine& engine) {
  if (text.size() > sheet.text.size() + most_bytes_added) {
    return {.fault = "too large", .cause = "it is over 256 KiB longer than the handout"};
  }

  // An answer that cannot be read costs only its own question.
  std::string mended(text);
  std::map<std::size_t, std::string> garbled;
  ReadLab read(mended, engine);
  while (read.refused) {
    const Refusal& fault = *read.refused;
    const bool is_new = garbled.emplace(fault.line, fault.message).second;
    if (!is_new || fault.line == 0 || garbled.size() > most_garbled ||
        !remove_prediction(mended, fault.line)) {
      return {.fault = "unreadable", .cause = located(fault)};
    }
    read = ReadLab(mended, engine);
  }
  if (auto change = find_change(sheet.read, read)) return {.fault = "changed", .cause = *change};

  Copy copy;
  for (const std::size_t at : questions) {
    LabLine& line = read.lines[at];
    Answer answer{line.number, abbreviated(line.source, longest_quotation)};
    if (garbled.contains(line.number)) answer.garbled = garbled.at(line.number);
    if (line.prediction) {
      answer.typed = abbreviated(line.prediction->source, longest_quotation);
      answer.phrase = std::move(line.prediction->phrase);
    }
    copy.answers.push_back(std::move(answer));
  }
  return copy;
}

}  // namespace hl::classroom
