#include "model/weak_moves.hpp"

#include <boost/json/parse.hpp>
#include <string>
#include <utility>

namespace hl::model {
namespace {

// Single operations on whatever is in the heap.

boost::json::value any_value(ProgramWriter& w) {
  // Some look like ids, errors or null, and some do not fit the narrow types an engine might use.
  static const boost::json::array values = boost::json::parse(R"([
      0, 1, 2, -1, 4294967296, 9007199254740993, 18446744073709551615, -9223372036854775808,
      8.0, -0.25, true, false, "", "1", "o1", "null", "next", "error: object freed",
      "\u00e9\u0000\"\n", "a string too long to be kept in place"])")
                                               .as_array();
  if (w.one_in(5)) return boost::json::string("text " + std::to_string(w.below(1000)));
  return w.element_of(values);
}

void store_value(ProgramWriter& w) {
  const Id id = w.any_object();
  w.emit({"set_value", id_text(id), w.field_name(id), any_value(w)});
}

void read_value(ProgramWriter& w) {
  const Id id = w.any_object();
  w.emit({"get_value", id_text(id), w.field_name(id)});
}

void store_weak(ProgramWriter& w) {
  const Id id = w.any_object();
  w.emit({"set_weak", id_text(id), w.field_name(id), w.any_reference()});
}

void store_pair(ProgramWriter& w) {
  const Id table = w.any_object();
  const Id key = w.one_in(8) ? table : w.any_object();
  const Id value = w.one_in(8) ? key : w.any_object();
  w.emit({"set_ephemeron", id_text(table), id_text(key), id_text(value)});
}

// Reads, overwrites or removes a pair, usually one that exists.
void revisit_pair(ProgramWriter& w) {
  std::vector<std::pair<Id, Id>> pairs{{w.any_object(), w.any_object()}};
  for (const auto& [table, object] : w.heap().objects) {
    for (const auto& [key, value] : object.ephemerons) pairs.emplace_back(table, key);
  }
  const auto [table, key] = w.element_of(pairs);
  if (w.one_in(2)) w.emit({"set_ephemeron", id_text(table), id_text(key), w.any_reference()});
  w.emit({"get_ephemeron", id_text(table), id_text(key)});
}

// Scenes: a few new objects, arranged as single operations seldom would, and then a collection.

// The id that it has, or would have had with room for it.
std::string new_object(ProgramWriter& w, bool finalizer = false) {
  std::string id = id_text(w.heap().last_id + 1);
  if (finalizer) {
    w.emit({"alloc", 8, w.one_in(2) ? "log" : "revive:" + w.global_name()});
  } else {
    w.emit({"alloc", 8});
  }
  return id;
}

// Keeps collections from striking while a scene is set up.
void make_room(ProgramWriter& w) {
  if (w.heap().limit) w.emit({"limit", nullptr});
  if (w.heap().collect_every && !w.one_in(5)) {
    w.emit({"configure", boost::json::object{{"collect_every", nullptr}}});
  }
}

void collect_somehow(ProgramWriter& w) {
  if (!w.one_in(3)) {
    w.emit({w.one_of({"minor", "minor", "collect"})});
    return;
  }
  w.leave_headroom(w.between(1, 24));
  if (w.one_in(3)) {
    w.emit({"alloc", 32});
  } else if (w.one_in(2)) {
    w.emit({"chain", 4, 8});
  } else {
    w.emit({"churn", 8, 8, 3, w.global_name(), w.any_name()});
  }
}

// The objects of a scene, oldest first. A collection between two allocations leaves them in
// different generations, or at different ages so that they are promoted apart. Each has a global of
// its own.
std::vector<std::string> new_cast(ProgramWriter& w, std::uint64_t count) {
  make_room(w);
  std::vector<std::string> cast;
  while (cast.size() < count) {
    const std::string id = new_object(w, w.one_in(6));
    w.emit({"set_global", "cast " + std::to_string(cast.size()), id});
    cast.push_back(id);
    if (w.one_in(count)) w.emit({w.one_of({"minor", "minor", "collect"})});
  }
  return cast;
}

// Clears the cast's globals a few at a time, with collections between.
void dismiss(ProgramWriter& w, const std::vector<std::string>& cast) {
  for (std::uint64_t round = w.between(1, 3); round > 0; --round) {
    for (std::size_t at = 0; at < cast.size(); ++at) {
      if (w.one_in(2)) w.emit({"set_global", "cast " + std::to_string(at), nullptr});
    }
    collect_somehow(w);
  }
  w.emit({"inspect", w.element_of(cast)});
}

// Every kind of link among three or four objects, so that they often coincide or point back.
void tangle(ProgramWriter& w) {
  const std::vector<std::string> cast = new_cast(w, w.between(3, 4));
  for (std::uint64_t links = w.between(2, 6); links > 0; --links) {
    if (w.one_in(2)) {
      w.emit({"set_ephemeron", w.element_of(cast), w.element_of(cast), w.element_of(cast)});
    } else {
      w.emit({w.one_of({"set_field", "set_weak"}), w.element_of(cast), w.any_name(),
              w.element_of(cast)});
    }
  }
  dismiss(w, cast);
}

// Each value is the next pair's key or table, in no order of ids.
void ephemeron_chain(ProgramWriter& w) {
  std::vector<std::string> cast = new_cast(w, w.between(4, 8));
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < cast.size(); ++at) {
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(w.below(at + 1)), at);
  }
  for (std::size_t at = 1; at < order.size(); ++at) {
    const std::string& link = cast[order[at - 1]];
    const std::string& earlier = cast[order[w.below(at)]];
    if (w.one_in(3)) {
      w.emit({"set_ephemeron", link, earlier, cast[order[at]]});
    } else {
      w.emit({"set_ephemeron", earlier, link, cast[order[at]]});
    }
    w.emit({"set_global", "cast " + std::to_string(order[at]), nullptr});
  }
  collect_somehow(w);
  dismiss(w, cast);
}

// An object that only a finalizer keeps is a weak target, a key or a table.
void kept_by_finalizer(ProgramWriter& w) {
  make_room(w);
  const std::string other = id_text(w.any_object());
  const std::string candidate = new_object(w, true);
  const std::string kept = new_object(w);
  const std::string value = new_object(w, w.one_in(4));
  w.emit({"set_field", candidate, w.any_name(), kept});
  w.emit({"set_weak", other, w.any_name(), w.one_in(2) ? candidate : kept});
  w.emit({"set_weak", kept, w.any_name(), w.one_in(2) ? candidate : other});
  if (w.one_in(2)) {
    w.emit({"set_ephemeron", other, kept, value});
  } else {
    w.emit({"set_ephemeron", kept, other, value});
  }
  collect_somehow(w);
  w.emit({"inspect", other});
}

// An engine may pack a wide object's fields once most are empty, which moves those that remain.
void fill_and_empty(ProgramWriter& w) {
  const std::string holder = new_cast(w, 1).front();
  const std::vector<std::string> targets{new_object(w), new_object(w), new_object(w)};
  w.emit({"set_global", w.global_name(), targets.front()});
  const std::uint64_t width = w.between(18, 30);
  for (std::uint64_t n = 0; n < width; ++n) {
    if (w.one_in(4)) {
      w.emit({"set_value", holder, ProgramWriter::nth_name(n), any_value(w)});
    } else {
      w.emit({w.one_in(8) ? "set_field" : "set_weak", holder, ProgramWriter::nth_name(n),
              w.element_of(targets)});
    }
  }
  // Either the collector or the program does the emptying.
  if (w.one_in(2)) collect_somehow(w);
  for (std::uint64_t n = 0; n < width; ++n) {
    if (w.one_in(4)) continue;
    w.emit({w.one_of({"set_field", "set_weak"}), holder, ProgramWriter::nth_name(n), nullptr});
  }
  collect_somehow(w);
  w.emit({"inspect", holder});
}

}  // namespace

std::vector<WeightedMove> weak_moves() {
  return {{store_value, 12},    {read_value, 5},        {store_weak, 24},
          {store_pair, 20},     {revisit_pair, 8},      {tangle, 6},
          {ephemeron_chain, 2}, {kept_by_finalizer, 2}, {fill_and_empty, 1}};
}

}  // namespace hl::model
