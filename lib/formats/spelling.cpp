#include "formats/spelling.hpp"

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "formats/numbers.hpp"
#include "formats/text.hpp"

namespace hl {

namespace json = boost::json;

namespace {

constexpr std::size_t shortest_range = 4;
constexpr std::size_t most_items_shown = 1000;

std::string spell_json(const json::value& value) {
  if (!value.is_double()) return printable(json::serialize(value));
  // Boost writes 8.0 as 8E0.
  std::string number = json::serialize(value);
  if (!number.ends_with("E0")) return number;
  number.resize(number.size() - 2);
  return number.find('.') == std::string::npos ? number + ".0" : number;
}

class ResultWriter {
 public:
  explicit ResultWriter(const Aliases& aliases) : aliases_(aliases) {}

  std::string text;
  bool names_alone = false;

  void write(const json::value& value) {
    if (value.is_array()) return write_list(value.get_array());
    if (value.is_object()) return write_object(value.get_object());
    value.is_string() ? write_string(value.get_string()) : void(text += spell_json(value));
  }

  /// `list` is JSON with no spaces, such as ["o1","o2"].
  void write_ids(std::string_view list) {
    List items(*this);
    for (list.remove_prefix(1); list.size() > 1;) {
      const std::size_t length = list.find('"', 1) - 1;
      items.add_id(parse_id(list.substr(1, length)));
      list.remove_prefix(length + std::string_view(R"("",)").size());
    }
    items.finish();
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

    void add(const json::value& item) {
      if (const Id id = id_in(item)) return add_id(id);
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
        if (begin_item(1)) writer_.write_string(id_text(id));
      }
    }

    ResultWriter& writer_;
    Id run_start_ = 0;
    Id run_end_ = 0;
    std::size_t shown_ = 0;
    std::uint64_t left_out_ = 0;
  };

  void write_string(std::string_view string) {
    const Id id = parse_id(string);
    if (names_alone && !aliases_.name_of(id).empty()) return void(text += aliases_.name_of(id));
    text += id != 0 ? show_id(id, aliases_) : printable(string);
  }

  void write_list(const json::array& list) {
    List items(*this);
    for (const json::value& item : list) items.add(item);
    items.finish();
  }

  void write_object(const json::object& object) {
    text += '{';
    for (const json::key_value_pair& member : object) {
      if (&member != object.begin()) text += ", ";
      write_string(member.key());
      text += ": ";
      // A simulation's working would bury its outcome.
      const bool is_working = member.key() == "steps" && member.value().is_array();
      is_working ? void(text += "[...]") : write(member.value());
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
  return bare ? std::string(text) : spell_json(json::string(text));
}

std::string spell_operation(const json::value& operation, const Vocabulary& vocabulary) {
  const json::array* words = operation.if_array();
  const bool named = words != nullptr && !words->empty() && words->front().is_string();
  const Signature* signature = named ? vocabulary.find(words->front().get_string()) : nullptr;
  if (signature == nullptr) return spell_json(operation);

  std::string line(signature->name);
  for (std::size_t at = 1; at < words->size(); ++at) {
    const json::value& word = (*words)[at];
    const Expects kind =
        at <= signature->parameters.size() ? signature->parameters[at - 1].kind : Expects::name;
    const bool bare = word.is_string() && takes_text(kind) &&
                      (!takes_object(kind) || looks_like_id(word.get_string()));
    line += ' ';
    line += bare ? spell_word(word.get_string()) : spell_json(word);
  }
  return line;
}

std::string show_id(Id id, const Aliases& aliases) {
  const std::string_view name = aliases.name_of(id);
  return name.empty() ? id_text(id) : id_text(id) + " (" + abbreviated(name) + ")";
}

std::string spell_prediction(const json::value& result, const Aliases& aliases) {
  ResultWriter writer(aliases);
  writer.names_alone = true;
  writer.write(result);
  return std::move(writer.text);
}

std::string show_result(const json::value& result, const Aliases& aliases) {
  ResultWriter writer(aliases);
  writer.write(result);
  return std::move(writer.text);
}

std::string show_ids(std::string_view list, const Aliases& aliases) {
  ResultWriter writer(aliases);
  writer.write_ids(list);
  return std::move(writer.text);
}

}  // namespace hl
