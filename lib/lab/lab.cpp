#include "lab/lab.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <charconv>

#include "lab/suggestions.hpp"
#include "support/text.hpp"

namespace hl {

namespace {

constexpr std::uint32_t lines_per_heartbeat = 1U << 19;

class TextLabReader {
 public:
  TextLabReader(const Vocabulary& vocabulary, const Aliases& earlier, Program& program)
      : vocabulary_(vocabulary), earlier_(earlier), program_(program) {}

  LabLine read(LineScanner& scanner) {
    LabLine line;
    const std::string_view start = scanner.rest();
    const Signature* signature = read_operation_name(scanner);
    if (signature == nullptr) return line;

    program_.begin_call();
    program_.add_text(start.starts_with(signature->name) ? start.substr(0, signature->name.size())
                                                         : signature->name);
    unknown_name_ = {};
    for (std::size_t at = 0; !scanner.at_end() && !scanner.at_arrow(); ++at) {
      const bool expected = at < signature->parameters.size();
      const bool required = expected && !signature->parameters[at].optional;
      if (!required && read_as(scanner, *signature, line)) break;
      read_argument(scanner, expected ? signature->parameters[at].kind : Expects::name);
    }
    program_.end_call();
    line.source = scanner.since(start);

    if (scanner.at_arrow()) read_prediction(scanner, line);
    if (!scanner.at_end()) {
      const bool follows_name = !line.name.empty() && !line.prediction;
      scanner.fail(scanner.rest(),
                   follows_name
                       ? "unexpected text; arguments go before \"as\", and a comment starts with #"
                       : "unexpected text; start a comment with #");
    }
    check_names(scanner, line, *signature);
    if (!line.name.empty()) declared_.insert(line.name);
    return line;
  }

 private:
  const Signature* read_operation_name(LineScanner& scanner) const {
    const std::string_view start = scanner.rest();
    const std::string_view word = scanner.bare_word();
    const Signature* signature = vocabulary_.find(word);
    if (signature == nullptr) signature = vocabulary_.find(lowercase(word));
    if (signature != nullptr) return signature;

    if (word.empty()) {
      scanner.fail(start, "a prediction goes on the same line as its operation");
    } else if (word.starts_with('[')) {
      scanner.fail(start, "a JSON lab must start with [, and its comments with //");
    } else if (word.starts_with("```")) {
      scanner.fail(start, "this is a Markdown fence; remove the lines that start with ```");
    } else if (word.starts_with("\x1b[")) {
      scanner.fail(start, "these are a terminal's colour codes; copy the lab from its file");
    } else if (word.starts_with("//")) {
      scanner.fail(start, "a comment in a text lab starts with #");
    } else {
      scanner.fail(start, unknown_operation(word, start, vocabulary_.names()));
    }
    return nullptr;
  }

  static bool read_as(LineScanner& scanner, const Signature& signature, LabLine& line) {
    LineScanner ahead = scanner;
    const std::string_view keyword = ahead.bare_word();
    if (keyword.size() != 2 || lowercase(keyword) != "as") return false;
    scanner = ahead;
    const std::string_view start = scanner.rest();
    if (!scanner.at_end()) line.name = scanner.at_quote() ? scanner.quoted() : scanner.bare_word();

    if (!signature.gives_id()) {
      scanner.fail(keyword, in_quotes(signature.name) + " gives no id for \"as\" to name");
    } else if (line.name.empty()) {
      scanner.fail(keyword, "\"as\" needs a name after it");
    } else if (looks_like_id(line.name) || line.name == "null") {
      scanner.fail(start, "a name cannot look like an id or be null");
    }
    return true;
  }

  void read_argument(LineScanner& scanner, Expects kind) {
    if (scanner.at_quote()) return program_.add_text(scanner.quoted());
    const bool is_list = kind == Expects::value && scanner.rest().starts_with('[');
    if (is_list || ((kind == Expects::options || kind == Expects::value) && scanner.at_object())) {
      return program_.add_other(to_value(scanner.phrase()));
    }
    const std::string_view word = scanner.bare_word();
    if (takes_null(kind) && word == "null") return program_.add_null();
    if (takes_object(kind) && unknown_name_.empty() && !is_known(word)) unknown_name_ = word;

    if (kind == Expects::object && word == "null") return program_.add_null();
    if (kind == Expects::value && word == "None")
      return scanner.fail(word, "None is not a value; to empty a field, use set_field with null");
    const bool python = word == "None" || word == "True" || word == "False";
    if (python && (!takes_text(kind) || kind == Expects::finalizer)) {
      return scanner.fail(word, foreign_spelling(word).value_or(""));
    }
    if (kind == Expects::value) return program_.add(read_bare_word(word));
    takes_text(kind) ? program_.add_text(word) : add_literal(word);
  }

  void add_literal(std::string_view word) {
    std::uint64_t number = 0;
    const auto [end, status] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (!word.empty() && end == word.data() + word.size()) {
      return program_.add_integer(status == std::errc() ? number : ~std::uint64_t{0});
    }
    program_.add(read_bare_word(word));
  }

  bool is_known(std::string_view word) const {
    return looks_like_id(word) || word == "null" || earlier_.is_declared(word) ||
           declared_.contains(std::string(word));
  }

  static void read_prediction(LineScanner& scanner, LabLine& line) {
    scanner.skip_arrow();
    const std::string_view start = scanner.rest();
    Phrase phrase = scanner.phrase();
    if (scanner.fault) return;
    line.prediction = std::make_unique<LabLine::Prediction>(
        LabLine::Prediction{scanner.since(start), std::move(phrase)});
  }

  /// An unknown name is most likely a typing mistake, so it refuses the lab, unless the line
  /// predicts an error.
  void check_names(LineScanner& scanner, const LabLine& line, const Signature& signature) const {
    if (unknown_name_.empty()) return;
    if (line.prediction && line.prediction->phrase.text.starts_with("error")) return;
    if (unknown_name_ == "None")
      return scanner.fail(unknown_name_, foreign_spelling("None").value_or(""));
    std::vector<std::string_view> known = earlier_.declared();
    known.insert(known.end(), declared_.begin(), declared_.end());
    std::ranges::sort(known);
    known.emplace_back("null");
    std::string advice = suggestion(unknown_name_, known);
    if (advice.empty() && signature.parameters.size() > 1) {
      const bool may_be_value =
          signature.name == "set_field" && unknown_name_.end() == line.source.end();
      advice = may_be_value ? "; to store a number or a string, use set_value"
                            : "; the order is: " + signature.usage();
    }
    scanner.fail(unknown_name_, "unknown object " + in_quotes(unknown_name_) +
                                    ": no earlier line gives that name with \"as\"" + advice);
  }

  const Vocabulary& vocabulary_;
  const Aliases& earlier_;
  Program& program_;
  boost::unordered_flat_set<std::string> declared_;
  std::string_view unknown_name_;
};

Refused check_encoding(std::string_view text) {
  const std::size_t zero = text.find('\0');
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || zero < 2) {
    return Refusal{"the file is saved as UTF-16; save it as UTF-8", 1, 1};
  }
  if (zero != std::string_view::npos) {
    return refuse_at(text, text.substr(zero), "the file has a zero byte, so it is not plain text");
  }
  if (const auto invalid = find_invalid_utf8(text)) {
    return refuse_at(text, text.substr(*invalid), "this is not UTF-8; save the file as UTF-8");
  }
  if (text.starts_with("{\\rtf"))
    return Refusal{"the file is rich text; save it as plain text", 1, 1};
  return std::nullopt;
}

bool is_json(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos &&
         std::string_view("[{/").find(text[start]) != std::string_view::npos;
}

}  // namespace

Refused read_lab(std::string_view text, const Vocabulary& vocabulary, const Aliases& earlier,
                 const Heartbeat& heartbeat, Program& program, std::vector<LabLine>& lines) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (Refused refused = check_encoding(text)) return refused;
  if (is_json(text)) {
    std::vector<std::uint32_t> numbers;
    Refused refused = vocabulary.read_request(text, heartbeat, program, numbers);
    lines.reserve(numbers.size());
    for (const std::uint32_t number : numbers) lines.emplace_back().number = number;
    return refused;
  }

  program.reset(text);
  TextLabReader reader(vocabulary, earlier, program);
  std::string_view rest = text;
  for (std::uint32_t number = 1; !rest.empty(); ++number) {
    if (number % lines_per_heartbeat == 0) heartbeat();
    const std::size_t length = std::ranges::find_if(rest, ends_line) - rest.begin();
    LineScanner scanner(rest.substr(0, length));
    rest.remove_prefix(length + line_break(rest.substr(length)));
    if (scanner.at_end()) continue;
    lines.push_back(reader.read(scanner));
    lines.back().number = number;
    if (scanner.fault) return refuse_at(text, scanner.fault->at, std::move(scanner.fault->message));
  }
  return std::nullopt;
}

}  // namespace hl
