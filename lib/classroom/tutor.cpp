#include "classroom/tutor.hpp"

#include <boost/algorithm/string/split.hpp>
#include <boost/json/serialize.hpp>
#include <set>

#include "formats/numbers.hpp"
#include "formats/prose.hpp"
#include "formats/text.hpp"
#include "gc/nested_meter.hpp"

namespace hl::classroom {

namespace json = boost::json;

namespace {

constexpr std::size_t most_sentences = 14;

/// Ascending, and each once.
std::vector<Id> ids_in(const json::value& list) {
  std::vector<Id> ids;
  if (!list.is_array()) return ids;
  for (const json::value& item : list.get_array()) {
    if (const Id id = id_in(item)) ids.push_back(id);
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

/// The first few ids that are in one list and not the other.
std::vector<Id> disputed(const json::value& ours, const json::value& theirs) {
  std::vector<Id> ids;
  std::ranges::set_symmetric_difference(ids_in(ours), ids_in(theirs), std::back_inserter(ids));
  ids.resize(std::min(ids.size(), most_sentences));
  return ids;
}

bool has(const json::object& object, std::string_view key, const json::value& value) {
  return object.contains(key) && object.at(key) == value;
}

/// The keys of a result that an answer gives wrongly. With no answer, those that the line asks for.
std::vector<std::string> keys_at_issue(const LabLine& line, const json::object& result,
                                       const json::value* answer) {
  std::vector<std::string> keys;
  if (answer != nullptr && answer->is_object()) {
    for (const auto& [key, value] : answer->get_object()) {
      if (result.contains(key) && result.at(key) != value) keys.emplace_back(key);
    }
  } else if (line.prediction) {
    for (const Phrase& member : line.prediction->phrase.items) {
      if (result.contains(member.key)) keys.push_back(member.key);
    }
  }
  return keys;
}

/// The first object that two lists, or two maps from ids, differ about.
Id first_difference(const json::value& ours, const json::value& theirs) {
  if (ours.is_object() && theirs.is_object()) {
    for (const auto& [key, value] : ours.get_object()) {
      if (!has(theirs.get_object(), key, value)) return parse_id(key);
    }
  }
  if (!ours.is_array() || !theirs.is_array()) return 0;
  if (const std::vector<Id> ids = disputed(ours, theirs); !ids.empty()) return ids.front();
  const auto* differs = std::ranges::mismatch(ours.get_array(), theirs.get_array()).in1;
  return differs != ours.get_array().end() ? id_in(*differs) : 0;
}

/// The kind of collection that would keep the garbage which a result of `why` is about, if any.
std::optional<Collection> outlasted(const json::value& why) {
  const json::string& reason = why.at("reason").get_string();
  if (reason == text(Reason::garbage)) return std::nullopt;
  return reason == text(Reason::finalizer) ? Collection::major : Collection::minor;
}

void append(Tutor::Sentences& sentences, const Tutor::Sentences& more) {
  sentences.insert(sentences.end(), more.begin(), more.end());
}

}  // namespace

template <class Question>
auto Tutor::ask_witness(Question&& question) {
  using Reply = std::invoke_result_t<Question, Witness>;
  Analysis* analysis = lab_.sandbox().analysis(pace_);
  return analysis != nullptr ? question(Witness(*analysis, lab_.names, pace_)) : Reply();
}

Tutor::Sentences Tutor::explain(std::size_t line, const json::value* answer) {
  if (std::exchange(line_, line) != line) {
    said_.clear();
    simulation_ = nullptr;
  }
  const std::string key = answer != nullptr ? json::serialize(*answer) : "";
  if (const auto found = said_.find(key); found != said_.end()) return found->second;
  if (failed(pace_.error())) return {};

  const NestedMeter nested(meter_, *engine_.pace);
  Sentences sentences = reason(line, answer);
  if (failed(pace_.error())) return {};
  if (answer != nullptr && sentences.size() > most_sentences) {
    sentences.resize(most_sentences);
    sentences.back() = "...";
  }
  return said_[key] = std::move(sentences);
}

Tutor::Sentences Tutor::reason(std::size_t line, const json::value* answer) {
  const json::array& operation = lab_.operation(line);
  const json::value& name = operation.front();
  const json::value& result = lab_.result(line);
  if (result.is_string() && result.get_string().starts_with("error: ")) return about_error(line);
  if (result.is_array() && pace_.stop(result.get_array().size())) return {};

  const auto subject = [&] { return heap().find(id_in(operation[1])).value; };
  if (name == "collect") return about_collection(line, Collection::major, answer);
  if (name == "minor") return about_collection(line, Collection::minor, answer);
  if (name == "live") return about_live(line, answer);
  if (name == "stats" || name == "gen_stats") return about_counts(line, answer);
  if (name == "simulate") return about_simulation(line, answer);
  if (name == "gen") return about_generation(line);
  if (name.get_string().starts_with("get_")) return about_load(line);
  if (name == "retained")
    return ask_witness([&](Witness witness) { return witness.retention(subject()); });
  if (name == "cut")
    return ask_witness([&](Witness witness) { return witness.references_to(subject()); });
  if (name == "why")
    return {"It is in the heap because " + why_kept(subject(), outlasted(result)) + "."};
  if (name != "finalizer_log") return narration(line);
  Sentences run = history(line, [](auto& step) { return step.at("event") == "finalize"; });
  run.emplace_back(
      "A finalizer runs once, when a collection finds its object unreachable, in id order.");
  return run;
}

Tutor::Sentences Tutor::about_error(std::size_t line) {
  const json::value& error = lab_.result(line);
  if (error == "error: out of memory" && lab_.steps(line).empty() && lab_.is_narrated()) {
    return {"The object alone is larger than the limit, so nothing is collected."};
  }
  if (error != "error: object freed") return narration(line);
  for (const json::value& word : lab_.operation(line)) {
    if (heap().find(id_in(word)).error != Error::object_freed) continue;
    return {show(id_in(word)) + " is gone: " + why_absent(line, id_in(word)) + "."};
  }
  return narration(line);
}

Tutor::Sentences Tutor::narration(std::size_t line) const {
  Sentences told;
  for (const json::value& step : lab_.steps(line)) {
    if (step.at("event") != "mark" && step.at("event") != "age" && step.at("event") != "promote") {
      told.emplace_back(step.at("text").get_string());
    }
  }
  return told;
}

Tutor::Sentences Tutor::about_generation(std::size_t line) {
  const json::value& subject = lab_.operation(line).at(1);
  Sentences life = history(line, [&](const json::object& step) {
    return has(step, "object", subject) &&
           (step.at("event") == "age" || step.at("event") == "promote");
  });
  life.emplace_back(
      "An object is in the nursery until it survives a major, or enough minors: 2 by default.");
  return life;
}

Tutor::Sentences Tutor::about_collection(std::size_t line, Collection kind,
                                         const json::value* answer) {
  const auto& objects = heap().objects;
  const std::vector<Id> freed = ids_in(lab_.result(line));
  std::vector<Id> ids;
  if (answer != nullptr) ids = disputed(lab_.result(line), *answer);
  for (Slot slot = Slot::first; answer == nullptr && slot < objects.end(); ++slot)
    ids.push_back(objects.id(slot));

  Sentences sentences;
  for (const Id id : ids) {
    const Slot object = objects.find(id);
    if (std::ranges::binary_search(freed, id)) {
      const std::string claim =
          answer != nullptr ? "You kept " + show(id) + ", but " : show(id) + " is freed: ";
      const auto why_freed = [&](Witness witness) { return witness.why_freed(object, kind); };
      sentences.push_back(claim + ask_witness(why_freed) + ".");
    } else {
      const std::string claim =
          answer != nullptr ? "You freed " + show(id) + ", but " : show(id) + " stays: ";
      sentences.push_back(
          claim + (object == Slot::null ? why_absent(line, id) : why_kept(object, kind)) + ".");
    }
  }
  return sentences;
}

Tutor::Sentences Tutor::about_live(std::size_t line, const json::value* answer) {
  if (answer == nullptr)
    return history(line, [](auto& step) { return step.at("event") == "free"; });
  Sentences sentences;
  for (const Id id : disputed(lab_.result(line), *answer)) {
    const Slot object = heap().find(id).value;
    sentences.push_back(object == Slot::null
                            ? "You listed " + show(id) + ", but " + why_absent(line, id) + "."
                            : "You left out " + show(id) + ", but " + why_kept(object, {}) + ".");
  }
  return sentences;
}

Tutor::Sentences Tutor::about_counts(std::size_t line, const json::value* answer) {
  const json::object& result = lab_.result(line).get_object();
  const Heap& heap = this->heap();
  const auto members = [&](const std::string& key, Slot first, Slot end) -> std::string {
    if (end - first > most_sentences) return key + " counts garbage too, until it is freed.";
    std::vector<std::string> items;
    for (Slot slot = first; slot < end; ++slot) {
      items.push_back(show(heap.objects.id(slot)) +
                      (key.ends_with("bytes") ? " of " + grouped(heap.objects.size(slot)) : ""));
    }
    if (items.empty()) return "There is no object for " + key + " to count.";
    return key + " counts, garbage or not: " + listed(items) + ".";
  };

  Sentences sentences;
  for (const std::string& key : keys_at_issue(lab_.read.lines[line], result, answer)) {
    if (key.ends_with("collections")) {
      const Sentences starts =
          history(line, [](auto& step) { return step.at("event") == "begin"; });
      append(sentences, starts);
      if (result.at(key) == 0)
        sentences.emplace_back(
            "No collection starts for an object that fits, even exactly, or for one larger than "
            "the limit.");
    } else if (key == "freed") {
      append(sentences, history(line, [](auto& step) { return step.at("event") == "free"; }));
    } else if (key == "remembered") {
      sentences.emplace_back(
          "remembered counts the old objects, dead or alive, that point at a young one.");
      append(sentences, ask_witness(std::mem_fn(&Witness::remembered_references)));
    } else {
      sentences.push_back(members(key, key.starts_with("young") ? heap.first_young : Slot::first,
                                  key.starts_with("old") ? heap.first_young : heap.objects.end()));
    }
  }
  return sentences;
}

Tutor::Sentences Tutor::about_simulation(std::size_t line, const json::value* answer) {
  if (simulation_.is_null()) {
    json::array operation = lab_.operation(line);
    operation.resize(3, json::object());
    operation[2].get_object()["table"] = true;
    simulation_ = lab_.sandbox().call(operation, pace_);
  }
  const json::value& working = simulation_;
  if (!working.is_object() || pace_.stop(heap().objects.count())) return {};

  Sentences sentences;
  if (answer == nullptr) {
    boost::split(sentences, std::string(working.at("text").get_string()),
                 [](char c) { return c == '\n'; });
    sentences.pop_back();
    return sentences;
  }
  std::set<Id> objects;
  for (const std::string& key :
       keys_at_issue(lab_.read.lines[line], working.get_object(), answer)) {
    if (answer->is_object()) objects.insert(first_difference(working.at(key), answer->at(key)));
  }
  // With no object in dispute, as over holes, where each was freed tells the most.
  objects.erase(0);
  for (const json::value& step : working.at("steps").get_array()) {
    const json::value* object = step.get_object().if_contains("object");
    if (objects.empty() ? step.at("event") == "free"
                        : object != nullptr && objects.contains(id_in(*object))) {
      const auto number =
          static_cast<std::size_t>(&step - working.at("steps").get_array().data() + 1);
      sentences.push_back("Step " + grouped(number) + ": " + step.at("text").get_string().c_str());
    }
  }
  return sentences;
}

Tutor::Sentences Tutor::about_load(std::size_t line) {
  const json::array& operation = lab_.operation(line);
  const std::uint32_t depth = heap().roots.depth();
  json::object slot{{"global", operation[1]}};
  if (operation[0] == "get_local") slot = {{"frame", depth}, {"local", operation[1]}};
  if (operation[0] == "get_field") slot = {{"object", operation[1]}, {"field", operation[2]}};
  Sentences stores = history(line, [&](const json::object& step) {
    if (step.at("event") == "pop_frame") return slot.contains("frame") && step.at("frame") == depth;
    return step.at("event") == "store" && step.at("slot") == slot;
  });
  // The narration of a loop is cut short, so its last store may not be there.
  if (!lab_.result(line).is_null() && (stores.empty() || !lab_.is_narrated_whole())) return {};
  if (stores.empty() || !lab_.is_narrated_whole())
    return {"Nothing is stored there, so it reads as null."};
  return {stores.back()};
}

Tutor::Sentences Tutor::history(std::size_t line,
                                const std::function<bool(const json::object&)>& test) {
  Sentences sentences;
  for (std::size_t earlier = 0; earlier <= line && lab_.is_narrated(); ++earlier) {
    if (pace_.stop(1 + lab_.steps(earlier).size())) break;
    for (const json::value& step : lab_.steps(earlier)) {
      if (!test(step.get_object())) continue;
      sentences.push_back("At \"" + abbreviated(lab_.read.lines[earlier].source) +
                          "\": " + step.at("text").get_string().c_str());
    }
  }
  return sentences;
}

std::string Tutor::why_absent(std::size_t line, Id id) {
  if (id > heap().objects.last_id()) return "there is no such object yet";
  for (std::size_t earlier = 0; earlier < line && lab_.is_narrated(); ++earlier) {
    if (pace_.stop(1 + lab_.steps(earlier).size())) break;
    for (const json::value& step : lab_.steps(earlier)) {
      if (step.at("event") != "free" || id_in(step.at("object")) != id) continue;
      return "it was already freed, by an earlier \"" +
             abbreviated(lab_.read.lines[earlier].source) + "\"";
    }
  }
  return "it was already freed";
}

std::string Tutor::why_kept(Slot object, std::optional<Collection> kind) {
  return ask_witness([&](Witness witness) { return witness.why_kept(object, kind); });
}

}  // namespace hl::classroom
