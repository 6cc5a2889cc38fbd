#include "lab/spelling.hpp"

#include <algorithm>

#include "support/literals.hpp"
#include "support/text.hpp"

namespace hl {

namespace {

constexpr std::size_t shortest_range = 4;
constexpr std::size_t most_items_shown = 1000;

class ResultWriter {
 public:
  explicit ResultWriter(const Aliases& aliases) : aliases_(aliases) {}

  std::string text;
  bool names_alone = false;

  void write(const Value& value) {
    if (value.is<Value::Record>()) return write_record(value);
    if (value.is<Value::List>() || value.is<IdList>()) return write_list(value);
    if (value.is<ObjectId>()) return write_id(value.id());
    const std::optional<std::string> word = value.is<Value::Stored>() ? std::nullopt : value.word();
    text += word ? printable(*word) : spell_literal(value);
  }

 private:
  /// Writes a list, with runs of unnamed, consecutive ids as ranges.
  class List {
   public:
    explicit List(ResultWriter& writer) : writer_(writer) { writer_.text += '['; }

    void add_id(Id id) {
      if (shown_ == most_items_shown) return void(++left_out_);
      const bool is_named = !writer_.aliases_.name_of(id).empty();
      if (is_named || id != run_end_) end_run();
      if (run_start_ == run_end_) run_start_ = id;
      run_end_ = id + 1;
      if (is_named) end_run();
    }

    void add(const Value& item) {
      if (item.is<ObjectId>()) return add_id(item.id());
      end_run();
      if (begin_item(1)) writer_.write(item);
    }

    void finish() {
      end_run();
      if (left_out_ != 0) writer_.text += ", and " + std::to_string(left_out_) + " more";
      writer_.text += ']';
    }

   private:
    /// False if there is no room for an item that stands for `count` values.
    bool begin_item(std::uint64_t count) {
      if (shown_ == most_items_shown) {
        left_out_ += count;
        return false;
      }
      if (shown_++ != 0) writer_.text += ", ";
      return true;
    }

    void end_run() {
      const Id first = std::exchange(run_start_, run_end_);
      if (run_end_ - first >= shortest_range) {
        if (begin_item(run_end_ - first))
          writer_.text += id_text(first) + ".." + id_text(run_end_ - 1);
        return;
      }
      for (Id id = first; id < run_end_; ++id) {
        if (begin_item(1)) writer_.write_id(id);
      }
    }

    ResultWriter& writer_;
    Id run_start_ = 0;
    Id run_end_ = 0;
    std::size_t shown_ = 0;
    std::uint64_t left_out_ = 0;
  };

  void write_id(Id id) {
    const std::string_view name = aliases_.name_of(id);
    text += names_alone && !name.empty() ? std::string(name) : show_id(id, aliases_);
  }

  void write_list(const Value& list) {
    List items(*this);
    for (const Value& item : list.items()) items.add(item);
    if (list.is<IdList>()) list.get<IdList>()->for_each([&](Id id) { items.add_id(id); });
    items.finish();
  }

  void write_record(const Value& record) {
    const char* gap = "";
    text += '{';
    for (const auto& [key, member] : record.members()) {
      text += std::exchange(gap, ", ");
      parse_id(key) != 0 ? write_id(parse_id(key)) : void(text += printable(key));
      text += ": ";
      // A simulation's working would bury its outcome.
      const bool is_working = key == "steps" && member.is<Value::List>();
      is_working ? void(text += "[...]") : write(member);
    }
    text += '}';
  }

  const Aliases& aliases_;
};

}  // namespace

std::string spell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return c > ' ' && c <= '~' && std::string_view("\"'#=,{}[]?").find(c) == std::string_view::npos;
  };
  const bool bare = !text.empty() && std::ranges::all_of(text, is_plain) && text != "null" &&
                    text != "None" && lowercase(text) != "as";
  return bare ? std::string(text) : spell_literal(text);
}

std::string spell_literal(const Value& value) {
  if (const std::optional<std::string> word = value.word())
    return printable(to_string_literal(*word));
  if (value.is<Value::Numeral>()) return value.get<Value::Numeral>()->text;
  if (value.is<std::uint64_t>()) return std::to_string(*value.get<std::uint64_t>());
  if (value.is<bool>()) return *value.get<bool>() ? "true" : "false";
  if (value.is_null()) return "null";
  std::string inside;
  for (const Value& item : value.items()) inside.append(spell_literal(item)).append(",");
  for (const auto& [key, member] : value.members()) {
    inside.append(spell_literal(key)).append(":").append(spell_literal(member)).append(",");
  }
  if (!inside.empty()) inside.pop_back();
  return value.is<Value::Record>() ? "{" + inside + "}" : "[" + inside + "]";
}

std::string spell_operation(const Value& operation, const Vocabulary& vocabulary) {
  const std::span<const Value> words = operation.items();
  const Signature* signature = words.empty() ? nullptr : vocabulary.find(words.front().text());
  if (signature == nullptr) return spell_literal(operation);

  std::string line(signature->name);
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::optional<std::string> word = words[at].word();
    const Expects kind =
        at <= signature->parameters.size() ? signature->parameters[at - 1].kind : Expects::name;
    const bool bare = word && takes_text(kind) && (!takes_object(kind) || looks_like_id(*word));
    line += ' ';
    line += bare ? spell_word(*word) : spell_literal(words[at]);
  }
  return line;
}

std::string show_scalar(Scalar scalar, std::size_t most) {
  if (!scalar.is_string) return abbreviated(scalar.text, most);
  const std::string literal = to_string_literal(scalar.text.substr(0, 2 * most));
  return '"' + abbreviated(literal.substr(1, literal.size() - 2), most) + '"';
}

std::string show_id(Id id, const Aliases& aliases) {
  const std::string_view name = aliases.name_of(id);
  return name.empty() ? id_text(id) : id_text(id) + " (" + abbreviated(name) + ")";
}

std::string spell_prediction(const Value& result, const Aliases& aliases) {
  ResultWriter writer(aliases);
  writer.names_alone = true;
  writer.write(result);
  return std::move(writer.text);
}

std::string show_result(const Value& result, const Aliases& aliases) {
  ResultWriter writer(aliases);
  writer.write(result);
  return std::move(writer.text);
}

}  // namespace hl
