#pragma once

#include <array>
#include <boost/json/array.hpp>
#include <initializer_list>
#include <iterator>
#include <random>
#include <set>
#include <string>

#include "model/model.hpp"

namespace hl::model {

// A random program as it is being written. It runs each operation on a Model, to know which ids and
// names are in use. Random draws must never share a function's argument list, whose order of
// evaluation varies by compiler; a braced list is evaluated left to right.
class ProgramWriter {
  std::mt19937_64 random_;
  Model model_;

 public:
  explicit ProgramWriter(std::uint64_t seed)
      : random_(seed), name_count(one_of<std::uint64_t>({1, 2, 3, 3, 20, 100})) {}

  // The standard distributions differ between libraries; the engine's raw output does not.
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  std::uint64_t between(std::uint64_t low, std::uint64_t high) {
    return low + below(high - low + 1);
  }
  bool one_in(std::uint64_t n) { return below(n) == 0; }

  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return element_of(choices);
  }

  template <typename Range>
  Range::value_type element_of(const Range& range) {
    return *std::next(range.begin(), static_cast<std::ptrdiff_t>(below(range.size())));
  }

  template <typename Map>
  Map::key_type key_of(const Map& map) {
    return element_of(map).first;
  }

  [[nodiscard]] const NaiveHeap& heap() const { return model_.heap(); }

  boost::json::value emit(const boost::json::array& operation) {
    program.emplace_back(operation);
    return model_.exec(operation);
  }

  // The first few names are ones that the engine might treat specially or sort wrongly.
  static std::string nth_name(std::uint64_t n) {
    static constexpr std::array kAwkward = {
        "next", "a", "B", "a:b", "\xc3\xa9", "o1", "say \"\\\n\"", "a name too long to be short"};
    return n < kAwkward.size() ? kAwkward.at(n) : "n" + std::to_string(n);
  }

  std::string any_name() { return nth_name(below(name_count)); }
  std::string name_in(const Slots& slots) {
    return slots.empty() || one_in(2) ? any_name() : key_of(slots);
  }
  std::string global_name() { return name_in(heap().globals); }
  std::string local_name() {
    return heap().frames.empty() ? any_name() : name_in(heap().frames.back());
  }
  std::string field_name(Id id) {
    if (!heap().objects.contains(id)) return any_name();
    const std::set<std::string> names = heap().objects.at(id).field_names();
    return names.empty() || one_in(2) ? any_name() : element_of(names);
  }

  std::uint64_t any_size() { return one_of<std::uint64_t>({1, 8, 8, 8, 8, 16, 24, 100}); }

  Id any_object() {
    if (heap().objects.empty() || one_in(30)) return between(1, heap().last_id + 2);
    if (one_in(4)) return heap().objects.rbegin()->first;
    if (one_in(4) && heap().objects.contains(favourite)) return favourite;
    return key_of(heap().objects);
  }

  boost::json::value any_reference() {
    if (one_in(5)) return nullptr;
    return boost::json::string(id_text(any_object()));
  }

  void leave_headroom(std::uint64_t bytes) { emit({"limit", heap().used_bytes() + bytes}); }

  std::uint64_t name_count;  // how many names this program draws from
  Id favourite = 0;          // the object last filled or cleared, which later moves return to
  boost::json::array program;
};

}  // namespace hl::model
