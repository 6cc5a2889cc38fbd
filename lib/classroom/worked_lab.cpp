#include "classroom/worked_lab.hpp"

#include "formats/numbers.hpp"

namespace hl::classroom {

namespace json = boost::json;

ReadLab::ReadLab(std::string_view text, const Engine& engine) {
  constexpr std::size_t bytes_read_per_unit = 8;
  if (engine.pace->stop(text.size() / bytes_read_per_unit)) {
    refused = Refusal{"there is no work left to read it"};
    return;
  }
  Program program;
  refused = read_lab(text, engine.vocabulary, Aliases(), [] {}, program, lines);
  if (refused) return;
  for (const Call call : program) {
    json::array& words = operations.emplace_back(json::array()).get_array();
    for (const Word word : call.words) words.push_back(program.to_json(word));
  }
}

WorkedLab::WorkedLab(std::string source, const Engine& engine)
    : text(std::move(source)), read(text, engine), engine_(engine), sandbox_(engine.sandbox()) {
  // Narration is long, so a long lab goes without.
  constexpr std::size_t most_lines_narrated = 500;
  narrated_ = read.lines.size() <= most_lines_narrated;
  if (narrated_) sandbox_->call({"record", true, json::object{{"steps", 20}}});
}

bool WorkedLab::stop_at(std::size_t line) {
  const json::array& words = read.operations[line].get_array();
  if (words.size() != 1 || (words[0] != "collect" && words[0] != "minor")) {
    return run_before(line + 1);
  }
  if (!run_before(line)) return false;
  json::object entry{{"operation", words}};
  entry["result"] = sandbox_->preview(words[0] == "minor" ? Collection::minor : Collection::major);
  entries_.emplace_back(std::move(entry));
  return is_usable();
}

bool WorkedLab::run_before(std::size_t end) {
  if (lines_run_ == end || !is_usable()) return is_usable();
  const auto offset_of = [&](std::size_t line) -> std::size_t {
    return line < read.lines.size() ? read.lines[line].source.data() - text.data() : text.size();
  };
  const std::size_t start = offset_of(lines_run_);
  json::array entries =
      sandbox_->run_lab(std::string_view(text).substr(start, offset_of(end) - start),
                        read.lines[lines_run_].number - 1);
  if (engine_.has_stopped()) return false;
  entries_.resize(lines_run_);
  for (json::value& entry : entries) take_entry(std::move(entry));
  return is_usable();
}

void WorkedLab::take_entry(json::value entry) {
  // A quota's error is no answer to mark anyone against, unless the lab itself predicts it.
  const json::value* correct = entry.get_object().if_contains("correct");
  const bool predicted = correct != nullptr && *correct == true;
  too_large |= entry.at("shown") == "error: too large" && !predicted;

  const std::size_t line = lines_run_++;
  entries_.push_back(std::move(entry));
  if (const std::string& name = read.lines[line].name; !name.empty()) {
    names.declare(name);
    names.bind(name, id_in(result(line)));
  }
  for (const json::value& step : steps(line))
    cut_short_ |= step.at("event") == "folded" || step.at("event") == "dropped";
}

std::span<const json::value> WorkedLab::steps(std::size_t line) const {
  const json::value* found = entries_[line].get_object().if_contains("steps");
  if (found == nullptr) return {};
  return {found->get_array().data(), found->get_array().size()};
}

}  // namespace hl::classroom
