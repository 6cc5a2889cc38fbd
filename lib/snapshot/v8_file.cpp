#include "snapshot/v8_file.hpp"

#include <algorithm>
#include <array>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/parser.hpp>
#include <map>

#include "heap/types.hpp"
#include "support/json_handler.hpp"
#include "support/text.hpp"

namespace hl {

namespace json = boost::json;

namespace {

constexpr std::size_t longest_header = std::size_t{1} << 20;
constexpr std::size_t most_columns = 32;
constexpr std::size_t rows_per_report = std::size_t{1} << 18;

using Row = std::array<std::uint64_t, most_columns>;

/// Cuts a flat array of integers into rows. It counts everything it meets, to notice anything else.
template <class TakeRow>
struct RowReader : JsonHandler {
  RowReader(std::size_t columns, TakeRow take) : width(columns), take_row(take) {}

  bool on_int64(std::int64_t value, Text text, Status& status) {
    row[column] = static_cast<std::uint64_t>(value);
    if (++column < width) return true;
    column = 0;
    ++rows;
    if (take_row(row, text)) return true;
    status = json::error::syntax;
    return false;
  }
  bool on_array_end(std::size_t size, Status& /*status*/) {
    ++arrays;
    items = size;
    return true;
  }
  bool read_whole_rows() const { return arrays == 1 && column == 0 && items == rows * width; }

  std::size_t width;
  TakeRow take_row;
  Row row{};
  std::size_t column = 0;
  std::size_t rows = 0;
  std::size_t arrays = 0;
  std::size_t items = 0;
};

std::vector<std::string> strings_in(const json::value* list) {
  std::vector<std::string> strings;
  if (list == nullptr || !list->is_array()) return strings;
  for (const json::value& item : list->get_array()) {
    strings.emplace_back(item.is_string() ? item.get_string().subview() : "");
  }
  return strings;
}

class Reader {
 public:
  Reader(std::string_view bytes, const ReadProgress& progress, V8File& file)
      : bytes_(bytes), rest_(bytes), progress_(progress), file_(file) {}

  Refused read() {
    if (read_members() && read_postponed()) check_counts() && check_names();
    return fault_;
  }

 private:
  bool fail(std::string message) {
    if (!fault_) fault_ = Refusal{std::move(message)};
    return false;
  }
  bool damaged(const std::string& detail) { return fail("the snapshot is damaged: " + detail); }
  bool foreign() { return fail("this is not a V8 heap snapshot"); }
  bool cut_short() { return fail("the snapshot stops early; was it still being written, or cut?"); }
  bool not_json() {
    if (rest_.empty()) return cut_short();
    if (header_.is_null()) return foreign();
    return damaged("it is not valid JSON near byte " +
                   std::to_string(bytes_.size() - rest_.size()));
  }

  bool take(char expected) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// V8 can write half a surrogate pair, which a JSON parser refuses, so strings are only
  /// delimited.
  bool take_string(std::string_view& quoted) {
    if (!take('"')) return not_json();
    for (std::size_t at = 0; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
      if (rest_[at] != '"') continue;
      quoted = bytes_.substr(bytes_.size() - rest_.size() - 1, at + 2);
      rest_.remove_prefix(at + 1);
      return true;
    }
    return cut_short();
  }

  bool report(const char* at) {
    return progress_(at - bytes_.data()) || fail("the import was cancelled");
  }

  template <class Parser>
  bool parse_with(Parser& parser) {
    boost::system::error_code status;
    rest_.remove_prefix(parser.write_some(false, rest_.data(), rest_.size(), status));
    return !status || (status == json::error::incomplete ? cut_short() : not_json());
  }

  bool read_members() {
    if (rest_.starts_with("\uFEFF")) rest_.remove_prefix(3);
    if (rest_.starts_with("\x1f\x8b")) return fail("the snapshot is compressed; gunzip it first");
    if (rest_.starts_with("\xFF\xFE")) return fail("the snapshot is saved as UTF-16, not UTF-8");
    if (rest_.empty()) return fail("the file is empty");
    if (!take('{') || take('}')) return foreign();
    do {
      std::string_view key;
      if (!take_string(key) || !(take(':') || not_json())) return false;
      if (!read_member(key.substr(1, key.size() - 2))) return false;
    } while (take(','));
    if (!take('}')) return not_json();
    return rest_.find_first_not_of(" \t\r\n") == std::string_view::npos || not_json();
  }

  bool read_member(std::string_view key) {
    const bool is_table = key == "nodes" || key == "edges";
    if (is_table || key == "snapshot" || key == "strings") {
      if (!seen_.emplace(key, rest_).second) return damaged(in_quotes(key) + " comes twice");
    }
    if (key == "snapshot") return read_header();
    if (key == "strings") return read_strings();
    if (is_table && !header_.is_null()) return key == "nodes" ? read_nodes() : read_edges();
    // A tool that sorts keys puts the tables before the header that explains them.
    if (is_table) postponed_.push_back(key);
    json::basic_parser<JsonHandler> skipper(json::parse_options{.max_depth = 1024});
    return parse_with(skipper);
  }

  bool read_postponed() {
    if (header_.is_null()) return foreign();
    if (seen_.size() < 4) return damaged("its nodes, edges or strings are missing");
    return std::ranges::all_of(postponed_, [&](std::string_view key) {
      rest_ = seen_.at(key);
      return key == "nodes" ? read_nodes() : read_edges();
    });
  }

  const json::value* in_header(std::string_view pointer) const {
    boost::system::error_code status;
    return header_.find_pointer(pointer, status);
  }

  bool read_header() {
    json::parser parser;
    boost::system::error_code status;
    const std::size_t length = parser.write_some(rest_.substr(0, longest_header), status);
    if (status) return status == json::error::incomplete ? cut_short() : foreign();
    rest_.remove_prefix(length);
    header_ = parser.release();
    node_fields_ = strings_in(in_header("/meta/node_fields"));
    edge_fields_ = strings_in(in_header("/meta/edge_fields"));
    if (node_fields_.empty() || edge_fields_.empty()) return foreign();

    const auto types = [&](const std::string& table, const std::vector<std::string>& fields) {
      const auto at = std::ranges::find(fields, "type") - fields.begin();
      return strings_in(in_header("/meta/" + table + "/" + std::to_string(at)));
    };
    file_.node_types = types("node_types", node_fields_);
    file_.edge_types = types("edge_types", edge_fields_);
    if (std::max(node_fields_.size(), edge_fields_.size()) > most_columns ||
        file_.node_types.size() > 256 || file_.edge_types.size() > 32) {
      return damaged("its header lists too many fields or types");
    }
    for (std::size_t type = 0; type < file_.edge_types.size(); ++type) {
      const std::string& name = file_.edge_types[type];
      if (name == "element" || name == "hidden") file_.indexed_types |= 1U << type;
    }
    return true;
  }

  std::size_t column(const std::vector<std::string>& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name);
    if (found == fields.end()) damaged("its header has no field " + in_quotes(name));
    return found - fields.begin();
  }

  template <class TakeRow>
  bool read_rows(std::string_view table, std::size_t width, TakeRow take_row) {
    if (fault_) return false;
    // Otherwise a number cut in two would be reported as a wrong one.
    if (bytes_[bytes_.find_last_not_of(" \t\r\n")] != '}') return cut_short();
    std::size_t rows = 0;
    const auto take_and_report = [&](const Row& row, JsonHandler::Text text) {
      return take_row(row) &&
             (++rows % rows_per_report != 0 || text.empty() || report(text.begin()));
    };
    json::basic_parser<RowReader<decltype(take_and_report)>> parser({}, width, take_and_report);
    return parse_with(parser) && (parser.handler().read_whole_rows() ||
                                  damaged(in_quotes(table) + " is not whole rows of integers"));
  }

  bool read_nodes() {
    const std::size_t type = column(node_fields_, "type");
    const std::size_t name = column(node_fields_, "name");
    const std::size_t id = column(node_fields_, "id");
    const std::size_t size = column(node_fields_, "self_size");
    const std::size_t edges = column(node_fields_, "edge_count");
    return read_rows("nodes", node_fields_.size(), [&](const Row& row) {
      if (file_.nodes.size() == max_objects) return fail("the snapshot has over 10^8 objects");
      if (row[type] >= file_.node_types.size() || (row[name] | row[edges]) >> 32 != 0 ||
          (row[id] | row[size]) > max_bytes) {
        return damaged("node " + std::to_string(file_.nodes.size()) + " has a value out of range");
      }
      file_.nodes.push_back({row[id], row[size], row[type], static_cast<std::uint32_t>(row[name]),
                             static_cast<std::uint32_t>(row[edges])});
      return true;
    });
  }

  bool read_edges() {
    const std::size_t type = column(edge_fields_, "type");
    const std::size_t name = column(edge_fields_, "name_or_index");
    const std::size_t to = column(edge_fields_, "to_node");
    const auto width = static_cast<std::uint32_t>(node_fields_.size());
    return read_rows("edges", edge_fields_.size(), [&](const Row& row) {
      const auto offset = static_cast<std::uint32_t>(row[to]);
      if (row[type] >= file_.edge_types.size() || (row[name] | row[to]) >> 32 != 0 ||
          offset % width != 0 || offset / width >= max_objects) {
        return damaged("edge " + std::to_string(file_.edges.size()) + " has a value out of range");
      }
      file_.edges.push_back({static_cast<std::uint32_t>(row[name]), offset / width,
                             static_cast<std::uint32_t>(row[type])});
      return true;
    });
  }

  bool read_strings() {
    if (!take('[')) return not_json();
    if (take(']')) return true;
    do {
      if (!take_string(*file_.strings.extend(1))) return false;
      if (file_.strings.size() % rows_per_report == 0 && !report(std::to_address(rest_.begin())))
        return false;
    } while (take(','));
    return take(']') || not_json();
  }

  bool matches_header(const std::string& key, std::uint64_t actual) {
    const json::value* claimed = in_header("/" + key);
    return claimed == nullptr || *claimed == actual ||
           damaged("its " + key + " is not the " + std::to_string(actual) + " that it holds");
  }

  bool check_counts() {
    if (file_.nodes.empty()) return damaged("it has no nodes");
    if (!matches_header("node_count", file_.nodes.size())) return false;
    if (!matches_header("edge_count", file_.edges.size())) return false;
    std::uint64_t edges = 0;
    Bytes bytes = 0;
    for (const V8File::Node& node : file_.nodes) {
      edges += node.edge_count;
      bytes += node.size;
      if (bytes > max_bytes) return damaged("its sizes add up to more than 2^53 - 1 bytes");
    }
    if (edges != file_.edges.size())
      return damaged("its nodes' edge counts do not match its edges");

    const json::value* root = in_header("/root_index");
    if (root == nullptr) return true;
    const std::size_t width = node_fields_.size();
    const auto offset = static_cast<std::uint64_t>(root->is_int64() ? root->get_int64() : -1);
    if (offset % width != 0 || offset / width >= file_.nodes.size()) {
      return damaged("its root_index names no node");
    }
    file_.root = static_cast<std::uint32_t>(offset / width);
    return true;
  }

  bool check_names() {
    for (const V8File::Node& node : file_.nodes) {
      if (node.name >= file_.strings.size()) return damaged("a node's name is out of range");
    }
    for (const V8File::Edge edge : file_.edges) {
      if (edge.to >= file_.nodes.size()) return damaged("an edge leads to a node out of range");
      if (!file_.is_indexed(edge) && edge.name_or_index >= file_.strings.size()) {
        return damaged("an edge's name is out of range");
      }
    }
    return true;
  }

  std::string_view bytes_;
  std::string_view rest_;
  const ReadProgress& progress_;
  V8File& file_;
  Refused fault_;
  json::value header_;
  std::vector<std::string> node_fields_;
  std::vector<std::string> edge_fields_;
  std::map<std::string_view, std::string_view> seen_;  // the text from each main member on
  std::vector<std::string_view> postponed_;
};

}  // namespace

std::string V8File::string(std::uint32_t at) const {
  const std::string_view quoted = strings[at];
  const std::string_view inside = quoted.substr(1, quoted.size() - 2);
  if (std::ranges::all_of(inside, [](char c) { return c >= ' ' && c <= '~' && c != '\\'; })) {
    return std::string(inside);
  }
  boost::system::error_code status;
  const json::value decoded = json::parse(quoted, status);
  return status ? printable(inside) : std::string(decoded.get_string());
}

Refused read_v8_file(std::string_view bytes, const ReadProgress& progress, V8File& file) {
  if (std::cmp_greater(bytes.size(), max_snapshot_bytes))
    return Refusal{"the snapshot is over the limit of 16 GiB"};
  return Reader(bytes, progress, file).read();
}

}  // namespace hl
