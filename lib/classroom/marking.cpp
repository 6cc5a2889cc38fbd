#include "classroom/marking.hpp"

#include "lab/prediction.hpp"
#include "lab/spelling.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl::classroom {

namespace {

/// A prediction may leave keys out, so `{}` is right for any object. This finds a key that the
/// sheet asks for and the answer does not fill in. A sheet that lists no keys asks for all that are
/// set, but for a simulation's working.
std::optional<std::string> unanswered_key(const Phrase& asked, const Phrase& answer,
                                          const Value& result) {
  const auto member = [](const Phrase& object, std::string_view key) {
    const auto found = std::ranges::find(object.items, key, &Phrase::key);
    return found != object.items.end() ? &*found : nullptr;
  };
  for (const auto& [key, value] : result.members()) {
    const bool is_asked = asked.kind == Phrase::Kind::object ? member(asked, key) != nullptr
                                                             : !value.is_null() && key != "steps";
    const Phrase* given = member(answer, key);
    if (is_asked && (given == nullptr || has_blank(*given))) return std::string(key);
  }
  return std::nullopt;
}

/// The result, with only the keys that the answer has.
std::string show_answered_part(const Value& result, const Value& answer, const Aliases& names) {
  Value::Record part;
  for (const auto& member : result.members()) {
    if (answer.find(member.first) != nullptr) part.push_back(member);
  }
  return part.empty() ? show_result(result, names) : show_result(std::move(part), names);
}

/// What is wrong with the form of an answer.
Tutor::Sentences slips(const Value& answer, const Value& result, Gives gives) {
  for (const auto& [key, member] : answer.members()) {
    if (!result.is<Value::Record>() || result.find(key) != nullptr) continue;
    return {"The result has no key " + in_quotes(key) + ". Capitals matter."};
  }
  if (gives != Gives::id_set || !result.is<Value::List>()) return {};
  if (!answer.is<Value::List>()) return {"A list goes in brackets, as in [A, B] or []."};
  const auto stranger = std::ranges::find(answer.items(), 0, &Value::id);
  if (stranger == answer.items().end()) return {};
  return {abbreviated(show_result(*stranger, Aliases())) +
          " is not the name of an object here. Capitals matter."};
}

std::string leaves_out(const std::string& key, const Aliases& names) {
  return "The answer leaves out " +
         abbreviated(
             show_result(parse_id(key) != 0 ? Value(ObjectId{parse_id(key)}) : Value(key), names),
             100) +
         ".";
}

}  // namespace

Handout::Handout(std::string text, bool marking_itself, const Engine& engine, CountText count_text)
    : engine_(engine),
      lab_(std::move(text), engine),
      marking_itself_(marking_itself),
      count_text_(std::move(count_text)) {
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

std::vector<Marks> Handout::mark(std::span<const Submission> submissions) && {
  std::vector<Copy> copies;
  std::vector<Marks> everyone;
  for (const Submission& submission : submissions) {
    Copy copy{.fault = submission.too_large ? "too large" : "unreadable",
              .cause = std::string(submission.problem)};
    if (submission.text && !own_fault())
      copy = read_copy(*submission.text, lab_, questions_, engine_);
    everyone.push_back({std::string(submission.name), copy.fault.empty() ? "marked" : copy.fault,
                        copy.cause, questions_.size()});
    copies.push_back(std::move(copy));
  }

  for (std::size_t number = 0; number < questions_.size(); ++number) {
    if (!lab_.stop_at(questions_[number])) break;
    mark_question(number, copies, everyone);
  }
  if (!own_fault()) lab_.finish();

  const std::optional<std::string> fault = own_fault();
  for (std::size_t at = 0; fault && at < submissions.size(); ++at) {
    if (!submissions[at].text) continue;
    everyone[at].status = "bad handout";
    everyone[at].message = (marking_itself_ ? "the lab " : "the handout ") + *fault;
    everyone[at].questions.clear();
  }
  return everyone;
}

void Handout::mark_question(std::size_t number, std::span<const Copy> copies,
                            std::span<Marks> everyone) {
  const std::size_t line = questions_[number];
  const std::uint64_t work = 1 + lab_.result_bytes / bytes_per_unit_of_work;
  for (std::size_t at = 0; at < copies.size(); ++at) {
    if (engine_.budget->stop(copies[at].fault.empty() ? work : 1)) return;
    if (!copies[at].fault.empty()) continue;
    const Marks::Question& question =
        everyone[at].questions.emplace_back(mark_answer(line, copies[at].answers[number]));
    count_text_(question.source.size());
    for (const std::string& sentence : question.why) count_text_(sentence.size());
  }
}

Marks::Question Handout::mark_answer(std::size_t line, const Answer& answer) {
  const auto marked = [&](std::string_view verdict, Tutor::Sentences why = {}) {
    return Marks::Question{answer.line, answer.operation, verdict, std::move(why)};
  };
  if (!answer.garbled.empty())
    return marked("wrong", {"The answer cannot be read: " + answer.garbled});
  if (!answer.phrase) return marked("unanswered");

  const Value& result = lab_.result;
  const Gives gives = engine_.vocabulary.find(lab_.operation.front().text())->gives;
  const std::optional<Verdict> verdict = judge(*answer.phrase, result, gives, lab_.names);
  if (!verdict) return marked("unanswered");

  if (verdict->correct) {
    const Phrase& asked = lab_.read.lines[line].prediction->phrase;
    if (const auto key = unanswered_key(asked, *answer.phrase, result)) {
      return marked("unanswered", {"The answer does not fill in " + *key + "."});
    }
    return marked(result.is<Value::List>() && has_blank(*answer.phrase) ? "unanswered" : "right");
  }

  Tutor::Sentences why = slips(verdict->expected, result, gives);
  if (why.empty()) why = tutor_.explain(line, &verdict->expected);
  if (verdict->left_out) why.insert(why.begin(), leaves_out(*verdict->left_out, lab_.names));
  why.insert(why.begin(),
             "You wrote " + answer.typed + ", but it is " +
                 abbreviated(show_answered_part(result, verdict->expected, lab_.names), 400) + ".");
  return marked("wrong", std::move(why));
}

}  // namespace hl::classroom
