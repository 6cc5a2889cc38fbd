#include "present/hints.hpp"

#include "lab/run_options.hpp"
#include "lab/spelling.hpp"
#include "lab/suggestions.hpp"
#include "present/wording.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl {
namespace {

std::string as_typed(const Value& value) { return abbreviated(spell_literal(value)); }

/// Ends a sentence, with a guess at what was meant if there is one.
std::string ending(std::string_view typed, Words known) {
  const std::string guess = suggestion(typed, known);
  return guess.empty() ? "." : guess;
}

std::string what_it_takes(const Option& option) {
  constexpr std::array<std::string_view, 8> types{
      "a whole number",  "true or false",          "",
      "a string",        "an object's id or name", "a string or a whole number",
      "a map in braces", "a list in brackets"};
  std::string words(types.at(static_cast<std::size_t>(option.type)));
  if (option.type == Option::Type::choice) words = listed(option.choices, " or ");
  if (option.type == Option::Type::integer) {
    words += " from " + grouped(option.least) + " to " +
             (option.most != max_bytes ? grouped(option.most) : "2^53 - 1");
  }
  return words + (option.nullable ? ", or null" : "");
}

class Hinter {
 public:
  Hinter(const Outcome& outcome, std::span<const Value> words, const Signature& signature,
         const Machine& machine)
      : outcome_(outcome), arguments_(words.subspan(1)), signature_(signature), machine_(machine) {}

  std::string explain() const {
    switch (outcome_.error) {
      case Error::invalid_arguments:
        return wrong_count();
      case Error::unknown_object:
        return unknown_object();
      case Error::object_freed:
        return object_freed();
      case Error::invalid_size:
      case Error::invalid_count:
        return invalid_number();
      case Error::invalid_limit:
        return must_be("a whole number from 1, or null to lift the limit");
      case Error::invalid_field:
      case Error::invalid_name:
        return must_be("a string that is not empty");
      case Error::invalid_finalizer:
        return invalid_finalizer();
      case Error::invalid_value:
        return must_be("a number that fits a double, a string, true or false") +
               (culprit().is_null() ? " To empty a field, use set_field with null." : "");
      case Error::invalid_setting:
        return invalid_setting();
      case Error::no_frame:
        return "The stack is empty, so " + name_ +
               " has no frame to work on. Use push_frame first.";
      case Error::out_of_memory:
        return out_of_memory();
      default:
        return too_large();
    }
  }

 private:
  const Parameter& parameter() const {
    return signature_.parameters[outcome_.argument.value_or(0)];
  }

  const Value& culprit() const {
    return outcome_.option ? arguments_.back().at(*outcome_.option)
                           : arguments_[outcome_.argument.value_or(0)];
  }

  std::string usage() const { return " Write: " + signature_.usage(); }

  std::string must_be(const std::string& rule) const {
    return "The argument " + std::string(parameter().name) + " must be " + rule + ", not " +
           as_typed(culprit()) + ".";
  }

  std::string wrong_count() const {
    const std::size_t most = signature_.parameters.size();
    const std::size_t least =
        std::ranges::count(signature_.parameters, false, &Parameter::optional);
    const std::string takes =
        most == 0 ? "no arguments"
                  : (least != most ? grouped(least) + " or " : "") + counted(most, "argument");
    return name_ + " takes " + takes + ", not " + grouped(arguments_.size()) + "." + likely_slip() +
           usage();
  }

  /// A guess at why there are too many arguments.
  std::string likely_slip() const {
    const std::size_t most = signature_.parameters.size();
    const auto has = [&](const char* word) {
      return std::ranges::count(arguments_, Value(word)) != 0;
    };
    if (arguments_.size() <= most) return "";
    if (has("->") || has("==")) return " A prediction follows =>.";
    if (name_ == "collect" && has("minor")) return " A minor collection is the operation minor.";
    if (has("revive:")) return " Put no space after revive:.";
    if (!signature_.options.empty())
      return " Options go in braces, as in " + options_example() + ".";
    if (signature_.gives_id()) return " To name the result, put \"as\" before the name.";
    const Expects last = most != 0 ? signature_.parameters.back().kind : Expects::flag;
    return last == Expects::value || last == Expects::label
               ? " Put a text with spaces in double quotes."
               : "";
  }

  std::string options_example() const {
    return "{" + std::string(signature_.options.front().name) + ": ...}";
  }

  std::string invalid_number() const {
    const std::string_view word = culprit().text();
    const bool is_name =
        name_ == "alloc" && !word.empty() && (word.front() < '0' || word.front() > '9');
    return must_be("a whole number from 1") +
           (is_name ? " To name the object, write: alloc SIZE as " + abbreviated(spell_word(word))
                    : usage());
  }

  std::string invalid_finalizer() const {
    const std::string_view word = culprit().text();
    const std::string rule = "A finalizer is log or revive:NAME";
    const bool is_slip =
        word.empty() || closest(word, std::to_array<std::string_view>({"log", "revive"}));
    if (lowercase(word).starts_with("byte"))
      return "A size is in bytes, and takes no unit. " + rule + ".";
    if (is_slip || lowercase(word).starts_with("final"))
      return rule + ", not " + as_typed(culprit()) + ".";
    return "To name the object, write: alloc " + as_typed(arguments_[0]) + " as " +
           abbreviated(spell_word(word)) + ". " + rule + ".";
  }

  std::string unknown_object() const {
    if (!outcome_.argument && !outcome_.option) {
      return "The holder must be a global that holds an object, and " + as_typed(arguments_[3]) +
             " holds none. Use set_global first.";
    }
    const Value& word = culprit();
    const Id last = machine_.heap.objects.last_id();
    if (word.is_null()) return must_be("an object");
    if (word.id() != 0)
      return "No object has had the id " + id_text(word.id()) +
             (last == 0 ? ": none has been allocated." : ": the newest is " + id_text(last) + ".");
    if (machine_.aliases.is_declared(word.text())) {
      return "The name " + as_typed(word) +
             " stands for no object, because the line with its \"as\" gave none.";
    }
    const bool is_stored = name_ == "set_field" && parameter().kind == Expects::reference &&
                           !looks_like_id(word.text());
    return as_typed(word) + " is neither an id, such as o1, nor a name given with \"as\"." +
           (is_stored ? " To store a number, a string or a boolean, use set_value." : "");
  }

  std::string object_freed() const {
    if (!outcome_.argument && !outcome_.option) {
      return "A finalizer overwrote the global " + as_typed(arguments_[3]) +
             ", and its object was freed while the loop ran.";
    }
    const Id id = machine_.aliases.resolve(culprit().word().value_or(""));
    const std::optional<Death> death = machine_.deaths.death_of(id);
    std::string by = "an earlier collection";
    if (death)
      by = death->number != 0
               ? describe(*death)
               : "one of the many collections on line " + std::to_string(death->line);
    return show_id(id, machine_.aliases) + " was freed by " + by + "." +
           (machine_.aliases.name_of(id).empty() ? "" : " A name given with \"as\" is not a root.");
  }

  std::string invalid_setting() const {
    if (outcome_.option) {
      return option_hint(name_, signature_.options,
                         arguments_.empty() ? Value() : arguments_.back(), *outcome_.option,
                         arguments_.size() > 1 ? arguments_.front().text() : "");
    }
    if (!outcome_.argument)
      return "There is nothing to plot until recording is on. Put \"record true\" before the lines "
             "to chart.";
    if (parameter().kind == Expects::flag)
      return "Write " + name_ + " true or " + name_ + " false, not " + as_typed(culprit()) + ".";
    if (parameter().kind == Expects::options) {
      return must_be("keys and values in braces, as in " + options_example());
    }
    std::string words = must_be(listed(parameter().choices, " or "));
    words.pop_back();
    return words + ending(culprit().text(), parameter().choices);
  }

  std::string out_of_memory() const {
    const auto at = std::ranges::find(signature_.parameters, Expects::size, &Parameter::kind) -
                    signature_.parameters.begin();
    const Bytes size = *arguments_[at].get<std::uint64_t>();
    const Bytes limit = machine_.runtime.settings.limit.value_or(0);
    if (size > limit)
      return "An object of " + counted(size, "byte") + " can never fit under the limit of " +
             grouped(limit) + ".";
    return "Even after collecting, " + grouped(machine_.heap.used_bytes) + " of the limit's " +
           counted(limit, "byte") + " are in use, which leaves no room for " + grouped(size) +
           " more.";
  }

  std::string too_large() const {
    if (outcome_.argument) return must_be("at most " + grouped(parameter().most));
    if (machine_.meter.work_left == 0) return "This lab has used up the work that its host allows.";
    if (signature_.gives_id() &&
        machine_.heap.objects.count() >= machine_.runtime.settings.most_objects) {
      return "The heap may not have more than " +
             counted(machine_.runtime.settings.most_objects, "object") + ".";
    }
    return "The answers are longer than the host allows, or a total of bytes or an address would "
           "pass 2^53 - 1.";
  }

  const Outcome& outcome_;
  std::span<const Value> arguments_;
  const Signature& signature_;
  const Machine& machine_;
  const std::string name_{signature_.name};
};

}  // namespace

std::string option_hint(std::string_view owner, std::span<const Option> declared,
                        const Value& given, std::string_view key, std::string_view collector) {
  const auto option = std::ranges::find(declared, key, &Option::name);
  if (option == declared.end()) {
    if (std::ranges::count(run_options, key, &Option::name) != 0) {
      return std::string(key) +
             " is an option of a whole run, such as heaplab run --steps, and not of " +
             std::string(owner) + ".";
    }
    std::vector<std::string_view> names;
    for (const Option& each : declared) {
      if (each.is_for(collector)) names.push_back(each.name);
    }
    return std::string(owner) + " has no option " + in_quotes(key) + ending(key, names) +
           " It takes " + listed(names) + ".";
  }
  const std::string subject = "The option " + std::string(key);
  if (!option->is_for(collector)) return subject + " is only for " + listed(option->only_for) + ".";
  const Value* value = given.find(key);
  if (value == nullptr) return subject + " is missing. " + std::string(option->summary);
  if (option->accepts(*value) || (option->type == Option::Type::list && value->is<Value::List>())) {
    return subject + " does not fit here. " + std::string(option->summary);
  }
  return subject + " takes " + what_it_takes(*option) + ", not " + as_typed(*value) +
         ending(value->text(), option->choices);
}

std::string hint(const Outcome& outcome, const Value& operation, const Machine& machine,
                 const Vocabulary& vocabulary) {
  if (outcome.error == Error::interrupted)
    return "The run was stopped before this line could finish.";
  if (outcome.error == Error::host_out_of_memory)
    return "The real machine, not the simulated heap, has run out of memory.";
  if (outcome.error == Error::internal) return "This is a bug in HeapLab. Please report the lab.";
  const std::span<const Value> words = operation.items();
  if (words.empty() || !words.front().is<std::string>()) {
    return R"(An operation is a list that starts with its name, such as ["alloc", 16].)";
  }
  const std::string_view name = words.front().text();
  if (const Signature* signature = vocabulary.find(name))
    return Hinter(outcome, words, *signature, machine).explain();
  const std::string message = "This is an " + unknown_operation(name, name, vocabulary.names());
  return message.ends_with('?') ? message : message + ".";
}

}  // namespace hl
