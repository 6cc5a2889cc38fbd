#include "protocol/json_request.hpp"

#include <algorithm>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <boost/json/visit.hpp>
#include <limits>

#include "protocol/json_value.hpp"
#include "support/json_handler.hpp"

namespace hl {

namespace json = boost::json;

namespace {

// Depths at which a value can be met.
constexpr unsigned request_depth = 0;
constexpr unsigned operation_depth = 1;
constexpr unsigned word_depth = 2;

constexpr std::size_t usual_bytes_per_word = 5;
constexpr std::size_t calls_per_heartbeat = 1U << 20;

/// Turns the parser's events into words. Arrays and objects that are not operations are rare, and
/// are built as ordinary JSON values.
class Builder : public JsonHandler {
 public:
  Builder(Program& target, const Heartbeat& heartbeat) : program(target), heartbeat_(heartbeat) {}

  Program& program;
  std::size_t calls_begun = 0;
  bool not_an_array = false;

  bool on_document_begin(Status& /*status*/) {
    depth_ = request_depth;
    nesting_ = 0;
    calls_begun = 0;
    not_an_array = false;
    parts_.clear();
    return true;
  }

  bool on_array_begin(Status& /*status*/) {
    if (nesting_ != 0 || depth_ == word_depth) return begin_nested();
    if (depth_++ == operation_depth) begin_call();
    return true;
  }
  bool on_array_end(std::size_t size, Status& status) {
    if (nesting_ != 0) {
      nested_.push_array(size);
      return end_nested(status);
    }
    if (--depth_ == operation_depth) program.end_call();
    return true;
  }
  bool on_object_begin(Status& status) {
    return depth_ == request_depth ? refuse_request(status) : begin_nested();
  }
  bool on_object_end(std::size_t size, Status& status) {
    nested_.push_object(size);
    return end_nested(status);
  }

  bool on_key_part(Text text, std::size_t /*size*/, Status& /*status*/) {
    nested_.push_chars(text);
    return true;
  }
  bool on_key(Text text, std::size_t /*size*/, Status& /*status*/) {
    nested_.push_key(text);
    return true;
  }
  bool on_string_part(Text text, std::size_t /*size*/, Status& /*status*/) {
    parts_.append(text.data(), text.size());
    return true;
  }
  bool on_string(Text text, std::size_t size, Status& status) {
    return size == text.size() ? add_string(text, status) : add_last_part(text, status);
  }

  bool on_int64(std::int64_t value, Text text, Status& status) {
    return add(status, value, [&] { value < 0 ? add_numeral(text) : program.add_integer(value); });
  }
  bool on_uint64(std::uint64_t value, Text /*text*/, Status& status) {
    return add(status, value, [&] { program.add_integer(value); });
  }
  bool on_double(double value, Text text, Status& status) {
    // JSON has no way to write an infinity back.
    constexpr double largest = std::numeric_limits<double>::max();
    value = std::clamp(value, -largest, largest);
    const bool huge = text.find_first_not_of("0123456789") == Text::npos;
    return add(status, value,
               [&] { add_numeral(text, huge ? Word::Kind::huge : Word::Kind::other); });
  }
  bool on_bool(bool value, Status& status) {
    return add(status, value, [&] { program.add_boolean(value); });
  }
  bool on_null(Status& status) {
    return add(status, nullptr, [&] { program.add_null(); });
  }

 private:
  void add_numeral(Text text, Word::Kind kind = Word::Kind::other) {
    program.add_other(Value::Numeral{std::string(text)}, kind);
  }

  bool add_string(Text text, Status& status) {
    return add(status, text, [&] { program.add_text(text); });
  }

  [[gnu::noinline]] bool add_last_part(Text text, Status& status) {
    return add_string(std::exchange(parts_, {}).append(text.data(), text.size()), status);
  }

  template <class Json, class AddWord>
  bool add(Status& status, Json value, AddWord add_word) {
    if (depth_ == word_depth && nesting_ == 0) [[likely]] {
      add_word();
      return true;
    }
    return add_elsewhere(value, status);
  }

  [[gnu::noinline]] bool add_elsewhere(auto given, Status& status) {
    json::value value(std::move(given));
    if (nesting_ != 0) {
      json::visit([&](const auto& scalar) { push_nested(scalar); }, value);
    } else if (depth_ == word_depth) {
      program.add_other(from_json(value));
    } else if (depth_ == operation_depth) {
      begin_call();
      program.add_other(from_json(value));
      program.end_call(Word::Kind::not_a_list);
    } else {
      return refuse_request(status);
    }
    return true;
  }

  void push_nested(const json::string& text) { nested_.push_string(text); }
  void push_nested(std::int64_t number) { nested_.push_int64(number); }
  void push_nested(std::uint64_t number) { nested_.push_uint64(number); }
  void push_nested(double number) { nested_.push_double(number); }
  void push_nested(bool flag) { nested_.push_bool(flag); }
  void push_nested(const auto& /*null*/) { nested_.push_null(); }

  void begin_call() {
    program.begin_call();
    if (++calls_begun % calls_per_heartbeat == 0) heartbeat_();
  }

  [[gnu::noinline]] bool begin_nested() {
    if (nesting_++ == 0) nested_.reset();
    return true;
  }
  [[gnu::noinline]] bool end_nested(Status& status) {
    return --nesting_ != 0 || add_elsewhere(nested_.release(), status);
  }

  bool refuse_request(Status& status) {
    not_an_array = true;
    status = json::error::syntax;
    return false;
  }

  const Heartbeat& heartbeat_;
  unsigned depth_ = request_depth;
  unsigned nesting_ = 0;
  json::value_stack nested_;
  std::string parts_;
};

json::parse_options options_for(RequestDecoder::Dialect dialect) {
  json::parse_options options;
  options.max_depth = max_nesting;
  options.allow_comments = options.allow_trailing_commas = dialect == RequestDecoder::Dialect::lab;
  return options;
}

std::string explain(const boost::system::error_code& status, std::string_view rest) {
  if (status == json::error::too_deep) return "arrays and objects nest more than 64 deep";
  if (status == json::error::incomplete) return "the JSON stops early: a ], } or \" is missing";
  if (auto advice = foreign_spelling(rest)) return std::move(*advice);
  if (rest.starts_with('(')) return "round brackets are Python's; write square ones";
  if (rest.starts_with('#')) return "JSON has no # comments; in a lab file, write //";
  if (rest.starts_with("\uFEFF")) return "a byte-order mark is not JSON";
  if (rest.starts_with("\u00A0")) return "this is a no-break space; type an ordinary one";
  if (rest.starts_with('[') || rest.starts_with('"')) return "a comma is missing before this";
  if (status == json::error::syntax) return "this is not valid JSON";
  return "this is not valid JSON: " + status.message();
}

}  // namespace

struct RequestDecoder::Parser : json::basic_parser<Builder> {
  using basic_parser::basic_parser;
};

RequestDecoder::RequestDecoder(Program& program, Dialect dialect, const Heartbeat& heartbeat)
    : parser_(std::make_unique<Parser>(options_for(dialect), program, heartbeat)) {}

RequestDecoder::~RequestDecoder() = default;

Refused RequestDecoder::decode(std::string_view request) {
  parser_->reset();
  parser_->handler().program.reset(request);
  parser_->handler().program.expect_words(request.size() / usual_bytes_per_word);
  boost::system::error_code status;
  const std::size_t read = parser_->write_some(false, request.data(), request.size(), status);
  if (!status && read == request.size()) [[likely]] {
    return std::nullopt;
  }

  const std::string_view rest = request.substr(std::min(read, request.size()));
  if (!status) return refuse_at(request, rest, "there is more text after the array of operations");
  const std::size_t start = request.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return Refusal{"the request is empty"};
  if (parser_->handler().not_an_array) {
    return refuse_at(request, request.substr(start),
                     R"(expected an array of operations, such as [["alloc", 8]])");
  }
  return refuse_at(request, rest, explain(status, rest));
}

// The parser gives no positions, so it is fed a line at a time. Valid JSON breaks no word across
// lines, so this builds the same program again.
std::vector<std::uint32_t> RequestDecoder::find_lines(std::string_view request) {
  std::vector<std::uint32_t> lines;
  lines.reserve(parser_->handler().program.size());
  parser_->reset();
  parser_->handler().program.reset(request);
  boost::system::error_code status;
  for (std::uint32_t line = 1; !request.empty(); ++line) {
    std::size_t length = std::ranges::find_if(request, ends_line) - request.begin();
    length += line_break(request.substr(length));
    parser_->write_some(length < request.size(), request.data(), length, status);
    lines.resize(parser_->handler().calls_begun, line);
    request.remove_prefix(length);
  }
  return lines;
}

}  // namespace hl
