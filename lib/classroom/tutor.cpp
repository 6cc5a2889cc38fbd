#include "classroom/tutor.hpp"

#include <boost/algorithm/string/split.hpp>
#include <set>

#include "lab/spelling.hpp"
#include "support/nested_meter.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl::classroom {

namespace {

constexpr std::size_t most_sentences = 14;

/// Ascending, and each once.
std::vector<Id> ids_in(const Value& list) {
  std::vector<Id> ids;
  for (const Value& item : list.items()) {
    if (const Id id = item.id()) ids.push_back(id);
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

/// The first few ids that are in one list and not the other.
std::vector<Id> disputed(const Value& ours, const Value& theirs) {
  std::vector<Id> ids;
  std::ranges::set_symmetric_difference(ids_in(ours), ids_in(theirs), std::back_inserter(ids));
  ids.resize(std::min(ids.size(), most_sentences));
  return ids;
}

auto is_a(Event::Kind kind) {
  return [kind](const Event& step) { return step.kind == kind; };
}

/// The keys of a result that an answer gives wrongly. With no answer, those that the line asks for.
std::vector<std::string> keys_at_issue(const LabLine& line, const Value& result,
                                       const Value* answer) {
  std::vector<std::string> keys;
  if (answer != nullptr && answer->is<Value::Record>()) {
    for (const auto& [key, value] : answer->members()) {
      if (result.find(key) != nullptr && result.at(key) != value) keys.emplace_back(key);
    }
  } else if (line.prediction) {
    for (const Phrase& member : line.prediction->phrase.items) {
      if (result.find(member.key) != nullptr) keys.push_back(member.key);
    }
  }
  return keys;
}

/// The first object that two lists, or two maps from ids, differ about.
Id first_difference(const Value& ours, const Value& theirs) {
  const std::map<std::string_view, const Value*> their_members = theirs.by_key();
  for (const auto& [key, value] : theirs.is<Value::Record>() ? ours.members() : theirs.members()) {
    if (!their_members.contains(key) || *their_members.at(key) != value) return parse_id(key);
  }
  if (!ours.is<Value::List>() || !theirs.is<Value::List>()) return 0;
  if (const std::vector<Id> ids = disputed(ours, theirs); !ids.empty()) return ids.front();
  const auto differs = std::ranges::mismatch(ours.items(), theirs.items()).in1;
  return differs != ours.items().end() ? differs->id() : 0;
}

/// The kind of collection that would keep the garbage which a result of `why` is about, if any.
std::optional<Collection> outlasted(const Value& why) {
  const std::string_view reason = why.at("reason").text();
  if (reason == text(Reason::garbage)) return std::nullopt;
  return reason == text(Reason::finalizer) ? Collection::major : Collection::minor;
}

void append(Tutor::Sentences& sentences, const Tutor::Sentences& more) {
  sentences.insert(sentences.end(), more.begin(), more.end());
}

}  // namespace

template <class Question>
auto Tutor::ask_explainer(Question&& question) {
  const auto ask = [&](Analysis& analysis) {
    return question(HeapExplainer(analysis, lab_.names, budget_));
  };
  return lab_.sandbox.machine.analyse(budget_, ask).value;
}

Tutor::Sentences Tutor::explain(std::size_t line, const Value* answer) {
  if (std::exchange(line_, line) != line) {
    said_.clear();
    simulation_ = nullptr;
  }
  const std::string key = answer != nullptr ? spell_literal(*answer) : "";
  if (const auto found = said_.find(key); found != said_.end()) return found->second;
  if (failed(budget_.error())) return {};

  const NestedMeter nested(meter_, *engine_.budget);
  Sentences sentences = reason(line, answer);
  if (failed(budget_.error())) return {};
  if (answer != nullptr && sentences.size() > most_sentences) {
    sentences.resize(most_sentences);
    sentences.back() = "...";
  }
  return said_[key] = std::move(sentences);
}

Tutor::Sentences Tutor::reason(std::size_t line, const Value* answer) {
  const Value::List& operation = lab_.operation;
  const Value& name = operation.front();
  const Value& result = lab_.result;
  if (result.is<Error>()) return about_error(line);
  if (result.is<Value::List>() && budget_.stop(result.items().size())) return {};

  const auto subject = [&] { return heap().find(operation[1].id()).value; };
  if (name == "collect") return about_collection(line, Collection::major, answer);
  if (name == "minor") return about_collection(line, Collection::minor, answer);
  if (name == "live") return about_live(line, answer);
  if (name == "stats" || name == "gen_stats") return about_counts(line, answer);
  if (name == "simulate") return about_simulation(line, answer);
  if (name == "gen") return about_generation(line);
  if (name.text().starts_with("get_")) return about_load(line);
  if (name == "retained")
    return ask_explainer([&](HeapExplainer explainer) { return explainer.retention(subject()); });
  if (name == "cut")
    return ask_explainer(
        [&](HeapExplainer explainer) { return explainer.references_to(subject()); });
  if (name == "why")
    return {"It is in the heap because " + why_kept(subject(), outlasted(result)) + "."};
  if (name != "finalizer_log") return narration(line);
  Sentences run = history(line, is_a(Event::Kind::finalize));
  run.emplace_back(
      "A finalizer runs once, when a collection finds its object unreachable, in id order.");
  return run;
}

Tutor::Sentences Tutor::about_error(std::size_t line) {
  const Value& error = lab_.result;
  if (error == Error::out_of_memory && lab_.steps(line).empty() && lab_.is_narrated()) {
    return {"The object alone is larger than the limit, so nothing is collected."};
  }
  if (error != Error::object_freed) return narration(line);
  for (const Value& word : lab_.operation) {
    if (heap().find(word.id()).error != Error::object_freed) continue;
    return {show(word.id()) + " is gone: " + why_absent(line, word.id()) + "."};
  }
  return narration(line);
}

Tutor::Sentences Tutor::narration(std::size_t line) const {
  Sentences told;
  for (const WorkedLab::Step& step : lab_.steps(line)) {
    using enum Event::Kind;
    if (step.kind != mark && step.kind != age && step.kind != promote)
      told.push_back(step.sentence);
  }
  return told;
}

Tutor::Sentences Tutor::about_generation(std::size_t line) {
  const Id subject = lab_.operation.at(1).id();
  Sentences life = history(line, [&](const Event& step) {
    return step.object == subject &&
           (step.kind == Event::Kind::age || step.kind == Event::Kind::promote);
  });
  life.emplace_back(
      "An object is in the nursery until it survives a major, or enough minors: 2 by default.");
  return life;
}

Tutor::Sentences Tutor::about_collection(std::size_t line, Collection kind, const Value* answer) {
  const auto& objects = heap().objects;
  const std::vector<Id> freed = ids_in(lab_.result);
  std::vector<Id> ids;
  if (answer != nullptr) ids = disputed(lab_.result, *answer);
  for (Ref slot = Ref::first; answer == nullptr && slot < objects.end(); ++slot)
    ids.push_back(objects.id(slot));

  Sentences sentences;
  for (const Id id : ids) {
    const Ref object = objects.find(id);
    if (std::ranges::binary_search(freed, id)) {
      const std::string claim =
          answer != nullptr ? "You kept " + show(id) + ", but " : show(id) + " is freed: ";
      const auto why_freed = [&](HeapExplainer explainer) {
        return explainer.why_freed(object, kind);
      };
      sentences.push_back(claim + ask_explainer(why_freed) + ".");
    } else {
      const std::string claim =
          answer != nullptr ? "You freed " + show(id) + ", but " : show(id) + " stays: ";
      sentences.push_back(
          claim + (object == Ref::null ? why_absent(line, id) : why_kept(object, kind)) + ".");
    }
  }
  return sentences;
}

Tutor::Sentences Tutor::about_live(std::size_t line, const Value* answer) {
  if (answer == nullptr) return history(line, is_a(Event::Kind::free));
  Sentences sentences;
  for (const Id id : disputed(lab_.result, *answer)) {
    const Ref object = heap().find(id).value;
    sentences.push_back(object == Ref::null
                            ? "You listed " + show(id) + ", but " + why_absent(line, id) + "."
                            : "You left out " + show(id) + ", but " + why_kept(object, {}) + ".");
  }
  return sentences;
}

Tutor::Sentences Tutor::about_counts(std::size_t line, const Value* answer) {
  const Value& result = lab_.result;
  const Heap& heap = this->heap();
  const auto members = [&](const std::string& key, Ref first, Ref end) -> std::string {
    if (end - first > most_sentences) return key + " counts garbage too, until it is freed.";
    std::vector<std::string> items;
    for (Ref slot = first; slot < end; ++slot) {
      items.push_back(show(heap.objects.id(slot)) +
                      (key.ends_with("bytes") ? " of " + grouped(heap.objects.size(slot)) : ""));
    }
    if (items.empty()) return "There is no object for " + key + " to count.";
    return key + " counts, garbage or not: " + listed(items) + ".";
  };

  Sentences sentences;
  for (const std::string& key : keys_at_issue(lab_.read.lines[line], result, answer)) {
    if (key.ends_with("collections")) {
      const Sentences starts = history(line, is_a(Event::Kind::begin));
      append(sentences, starts);
      if (result.at(key) == 0)
        sentences.emplace_back(
            "No collection starts for an object that fits, even exactly, or for one larger than "
            "the limit.");
    } else if (key == "freed") {
      append(sentences, history(line, is_a(Event::Kind::free)));
    } else if (key == "remembered") {
      sentences.emplace_back(
          "remembered counts the old objects, dead or alive, that point at a young one.");
      append(sentences, ask_explainer(std::mem_fn(&HeapExplainer::remembered_references)));
    } else {
      sentences.push_back(members(key, key.starts_with("young") ? heap.first_young : Ref::first,
                                  key.starts_with("old") ? heap.first_young : heap.objects.end()));
    }
  }
  return sentences;
}

Tutor::Sentences Tutor::about_simulation(std::size_t line, const Value* answer) {
  if (simulation_.is_null()) {
    Value::List operation = lab_.operation;
    Value::Record options;
    if (operation.size() == 3) options = *operation[2].get<Value::Record>();
    options.emplace_back("table", true);
    operation = {operation[0], operation[1], without_repeats(std::move(options))};
    simulation_ = lab_.sandbox.call(operation, budget_);
  }
  const Value& working = simulation_;
  if (!working.is<Value::Record>() || budget_.stop(heap().objects.count())) return {};

  Sentences sentences;
  if (answer == nullptr) {
    boost::split(sentences, std::string(working.at("text").text()),
                 [](char c) { return c == '\n'; });
    sentences.pop_back();
    return sentences;
  }
  std::set<Id> objects;
  for (const std::string& key : keys_at_issue(lab_.read.lines[line], working, answer)) {
    if (answer->is<Value::Record>())
      objects.insert(first_difference(working.at(key), answer->at(key)));
  }
  // With no object in dispute, as over holes, where each was freed tells the most.
  objects.erase(0);
  std::size_t number = 0;
  for (const Value& step : working.at("steps").items()) {
    ++number;
    if (objects.empty() ? step.at("event") == "free" : objects.contains(step.at("object").id())) {
      sentences.push_back("Step " + grouped(number) + ": " + std::string(step.at("text").text()));
    }
  }
  return sentences;
}

Tutor::Sentences Tutor::about_load(std::size_t line) {
  const Value::List& operation = lab_.operation;
  const std::uint32_t depth = heap().roots.depth();
  const bool is_local = operation[0] == "get_local";
  Slot slot{.scope = is_local ? Scope{depth} : Scope::globals,
            .name = heap().names.find(operation.back().text())};
  if (operation.size() == 3) slot.object = operation[1].id();
  if (operation[0] == "get_ephemeron") slot.key = operation[2].id();

  Sentences stores = history(line, [&](const Event& step) {
    if (step.kind == Event::Kind::pop_frame) return is_local && step.number == depth;
    return (step.is_store() || step.kind == Event::Kind::clear_weak) && step.slot == slot;
  });
  // The narration of a loop is cut short, so its last store may not be there.
  if (!lab_.result.is_null() && (stores.empty() || !lab_.is_narrated_whole())) return {};
  if (stores.empty() || !lab_.is_narrated_whole())
    return {"Nothing is stored there, so it reads as null."};
  return {stores.back()};
}

Tutor::Sentences Tutor::history(std::size_t line, const std::function<bool(const Event&)>& test) {
  Sentences sentences;
  for (std::size_t earlier = 0; earlier <= line && lab_.is_narrated(); ++earlier) {
    if (budget_.stop(1 + lab_.steps(earlier).size())) break;
    for (const WorkedLab::Step& step : lab_.steps(earlier)) {
      if (!test(step)) continue;
      sentences.push_back("At \"" + abbreviated(lab_.read.lines[earlier].source) +
                          "\": " + step.sentence);
    }
  }
  return sentences;
}

std::string Tutor::why_absent(std::size_t line, Id id) {
  if (id > heap().objects.last_id()) return "there is no such object yet";
  for (std::size_t earlier = 0; earlier < line && lab_.is_narrated(); ++earlier) {
    if (budget_.stop(1 + lab_.steps(earlier).size())) break;
    for (const WorkedLab::Step& step : lab_.steps(earlier)) {
      if (step.kind != Event::Kind::free || step.object != id) continue;
      return "it was already freed, by an earlier \"" +
             abbreviated(lab_.read.lines[earlier].source) + "\"";
    }
  }
  return "it was already freed";
}

std::string Tutor::why_kept(Ref object, std::optional<Collection> kind) {
  return ask_explainer([&](HeapExplainer explainer) { return explainer.why_kept(object, kind); });
}

}  // namespace hl::classroom
