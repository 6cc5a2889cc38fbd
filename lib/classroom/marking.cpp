#include "classroom/marking.hpp"

#include "formats/numbers.hpp"
#include "formats/prediction.hpp"
#include "formats/prose.hpp"
#include "formats/text.hpp"

namespace hl::classroom {

namespace json = boost::json;

namespace {

constexpr std::size_t most_garbled = 50;
constexpr std::size_t most_bytes_added = std::size_t{256} << 10;

std::optional<std::string> missing_key(const Phrase* asked, const json::value& answer,
                                       const json::value& result);

std::optional<std::string> missing_key_in_items(const json::array& answer,
                                                const json::array& result) {
  for (std::size_t at = 0; at < std::min(answer.size(), result.size()); ++at) {
    // The items of a set come in any order, and are compared whole.
    if (!result[at].is_structured() || std::ranges::count(answer, result[at]) != 0) continue;
    if (auto key = missing_key(nullptr, answer[at], result[at])) return key;
  }
  return std::nullopt;
}

/// An object is judged on the keys given, so `{}` would be right for anything. This finds a key
/// that the sheet asks for and the answer leaves out. With no `asked`, all are asked for.
std::optional<std::string> missing_key(const Phrase* asked, const json::value& answer,
                                       const json::value& result) {
  if (answer.is_array() && result.is_array())
    return missing_key_in_items(answer.get_array(), result.get_array());
  if (!answer.is_object() || !result.is_object()) return std::nullopt;
  const bool lists_keys = asked != nullptr && asked->kind == Phrase::Kind::object;
  for (const auto& [key, value] : result.get_object()) {
    const Phrase* part = nullptr;
    if (lists_keys) {
      const auto found = std::ranges::find(asked->items, std::string_view(key), &Phrase::key);
      if (found == asked->items.end()) continue;
      part = &*found;
    }
    const json::value* given = answer.get_object().if_contains(key);
    if (given == nullptr && !value.is_null()) return std::string(key);
    if (given == nullptr) continue;
    if (auto inner = missing_key(part, *given, value)) return inner;
  }
  return std::nullopt;
}

/// The result with only the keys that the answer has.
json::value answered_part(const json::value& result, const json::value& answer) {
  if (!result.is_object() || !answer.is_object()) return result;
  json::object part;
  for (const auto& [key, value] : result.get_object()) {
    if (answer.get_object().contains(key)) part[key] = value;
  }
  return part.empty() ? result : part;
}

/// What is wrong with the form of an answer, where the result is a list of objects.
Tutor::Sentences slips(const json::value& answer, const json::value& result, Gives gives) {
  if (gives != Gives::id_set || !result.is_array()) return {};
  if (!answer.is_array()) return {"A list goes in brackets, as in [A, B] or []."};
  const auto* stranger = std::ranges::find(answer.get_array(), 0, id_in);
  if (stranger == answer.get_array().end()) return {};
  return {abbreviated(show_result(*stranger, Aliases())) +
          " is not the name of an object here. Capitals matter."};
}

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

}  // namespace

Handout::Handout(std::string text, bool marking_itself, const Engine& engine)
    : engine_(engine), lab_(std::move(text), engine), marking_itself_(marking_itself) {
  if (lab_.read.refused) return;
  const std::vector<LabLine>& lines = lab_.read.lines;
  const auto is_blank = [](const LabLine& line) {
    return line.prediction && has_blank(line.prediction->phrase);
  };
  const bool only_blanks = !marking_itself && std::ranges::any_of(lines, is_blank);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (only_blanks ? is_blank(lines[at]) : lines[at].prediction != nullptr)
      questions_.push_back(at);
  }
}

std::optional<std::string> Handout::own_fault() const {
  if (lab_.read.refused) return "cannot be read: " + located(*lab_.read.refused);
  if (lab_.too_large) return "is too large to mark";
  if (questions_.empty()) return "has no predictions or blanks";
  return std::nullopt;
}

Marks Handout::mark(std::string name, std::string_view submission) {
  Marks marks{.name = std::move(name), .out_of = questions_.size()};
  const auto unmarked = [&](std::string_view status, std::string message) {
    marks.status = status;
    marks.message = std::move(message);
    return marks;
  };
  if (const auto fault = own_fault())
    return unmarked("bad handout", (marking_itself_ ? "the lab " : "the handout ") + *fault);
  if (submission.size() > lab_.text.size() + most_bytes_added) {
    return unmarked("too large", "it is over 256 KiB longer than the handout");
  }

  // An answer that cannot be read costs only its own question.
  std::string text(submission);
  std::map<std::size_t, std::string> garbled;
  ReadLab copy(text, engine_.vocabulary);
  while (copy.refused) {
    const Refusal& fault = *copy.refused;
    const bool is_new = garbled.emplace(fault.line, fault.message).second;
    if (!is_new || fault.line == 0 || garbled.size() > most_garbled ||
        !remove_prediction(text, fault.line)) {
      return unmarked("unreadable", located(fault));
    }
    copy = ReadLab(text, engine_.vocabulary);
  }
  if (const auto change = find_change(copy)) return unmarked("changed", *change);

  Aliases names;
  for (std::size_t at = 0; at < copy.lines.size(); ++at) {
    lab_.bind_name(at, names);
    if (!std::ranges::binary_search(questions_, at)) continue;
    Marks::Question& question =
        marks.questions.emplace_back(mark_question(at, copy.lines[at], names));
    if (const auto fault = garbled.find(question.line); fault != garbled.end()) {
      question.verdict = "wrong";
      question.why = {"The answer cannot be read: " + fault->second};
    }
  }
  return marks;
}

std::optional<std::string> Handout::find_change(const ReadLab& copy) const {
  const ReadLab& sheet = lab_.read;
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

Marks::Question Handout::mark_question(std::size_t at, const LabLine& line, const Aliases& names) {
  Marks::Question question{line.number, abbreviated(line.source, 200), "unanswered"};
  if (!line.prediction) return question;
  const json::value& result = lab_.result(at);
  const Gives gives = engine_.vocabulary.find(lab_.read.operations[at].at(0).get_string())->gives;
  const std::optional<Verdict> verdict = judge(line.prediction->phrase, result, gives, names);
  if (!verdict) return question;

  if (!verdict->correct) {
    question.verdict = "wrong";
    question.why = slips(verdict->expected, result, gives);
    if (question.why.empty()) question.why = tutor_.explain(at, &verdict->expected);
    question.why.insert(
        question.why.begin(),
        "You wrote " + abbreviated(line.prediction->source, 200) + ", but it is " +
            abbreviated(show_result(answered_part(result, verdict->expected), names), 400) + ".");
    return question;
  }
  // A prediction that was never a blank asks for no more than it gives.
  const Phrase& asked = lab_.read.lines[at].prediction->phrase;
  const auto missing = marking_itself_ && !has_blank(asked)
                           ? std::nullopt
                           : missing_key(&asked, verdict->expected, result);
  if (missing)
    question.why = {"The answer leaves out " + show_result(json::string(*missing), names) + "."};
  if (!missing) question.verdict = "right";
  return question;
}

}  // namespace hl::classroom
