#include "textbook/request.hpp"

#include "formats/options.hpp"

namespace hl::textbook {

namespace {

namespace json = boost::json;

/// Null if there is no such object.
Slot find_object(std::string_view word, const Heap& heap, const Aliases& aliases) {
  return heap.find(aliases.resolve(word)).value;
}

std::optional<PerNode<Bytes>> read_addresses(const json::value& given, const Heap& heap,
                                             const Aliases& aliases) {
  if (!given.is_object() || given.get_object().size() != heap.objects.count()) return std::nullopt;
  constexpr Bytes unplaced = max_bytes + 1;
  PerNode<Bytes> addresses(heap.objects.end(), unplaced);
  for (const auto& entry : given.get_object()) {
    const Slot object = find_object(entry.key(), heap, aliases);
    const std::optional<Bytes> address = integer_in(entry.value(), 0);
    if (object == Slot::null || !address || addresses[object] != unplaced) return std::nullopt;
    addresses[object] = *address;
  }
  return addresses;
}

std::optional<Turn> read_turn(const json::value& given, const Heap& heap, const Aliases& aliases) {
  if (!given.is_array()) return std::nullopt;
  const json::array& words = given.get_array();
  const auto word = [&](std::size_t at) {
    return words[at].is_string() ? std::string_view(words[at].get_string()) : std::string_view();
  };
  if (words.size() == 1 && word(0) == "scan") return Turn{};
  if (words.size() != 4 || word(0) != "set_field") return std::nullopt;
  const Turn turn{find_object(word(1), heap, aliases), word(2),
                  find_object(word(3), heap, aliases)};
  const bool has_target = turn.target != Slot::null || words[3].is_null();
  if (turn.object == Slot::null || turn.field.empty() || !has_target) return std::nullopt;
  return turn;
}

bool read_script(std::vector<Turn>& script, const json::value& given, const Heap& heap,
                 const Aliases& aliases) {
  if (!given.is_array()) return false;
  for (const json::value& entry : given.get_array()) {
    const std::optional<Turn> turn = read_turn(entry, heap, aliases);
    if (!turn) return false;
    script.push_back(*turn);
  }
  return true;
}

}  // namespace

std::optional<Algorithm> find_algorithm(std::string_view name) {
  if (name == "mark-sweep") return Algorithm::mark_sweep;
  if (name == "compacting") return Algorithm::compacting;
  if (name == "copying") return Algorithm::copying;
  if (name == "counting") return Algorithm::counting;
  if (name == "incremental") return Algorithm::incremental;
  return std::nullopt;
}

Error read_request(Request& request, std::optional<Algorithm> algorithm, const json::object* given,
                   const Heap& heap, const Aliases& aliases) {
  Options options(given);
  request.table = options.flag("table");
  const Bytes base = options.number("base", 0).value_or(0);
  const Bytes header = options.number("header", 0).value_or(0);
  std::optional<PerNode<Bytes>> placed;
  if (const json::value* addresses = options.value("addresses")) {
    placed = read_addresses(*addresses, heap, aliases);
    options.require(placed.has_value());
  }

  std::optional<Bytes> to_space;
  if (algorithm == Algorithm::mark_sweep || algorithm == Algorithm::compacting) {
    request.order =
        options.choice("order", {"depth", "breadth"}) == 0 ? Order::depth : Order::breadth;
  } else if (algorithm == Algorithm::copying) {
    request.order =
        options.choice("order", {"breadth", "depth"}) == 0 ? Order::breadth : Order::depth;
    to_space = options.number("to_space", 0);
  } else if (algorithm == Algorithm::incremental) {
    request.barrier =
        static_cast<Barrier>(options.choice("barrier", {"dijkstra", "steele", "yuasa", "none"}));
    if (const json::value* script = options.value("script")) {
      options.require(read_script(request.script, *script, heap, aliases));
    }
  }
  if (!options.all_valid()) return Error::invalid_setting;

  const Error error = request.layout.arrange(heap, base, header, placed ? &*placed : nullptr);
  request.to_space = to_space.value_or(request.layout.end);
  return error;
}

}  // namespace hl::textbook
