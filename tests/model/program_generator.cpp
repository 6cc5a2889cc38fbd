#include "model/program_generator.hpp"

#include <boost/json/object.hpp>
#include <boost/json/parse.hpp>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "model/program_writer.hpp"
#include "model/weak_moves.hpp"

namespace hl::model {
namespace {

namespace json = boost::json;

constexpr std::size_t kCrowdedHeap = 200;

class Generator : public ProgramWriter {
 public:
  using ProgramWriter::ProgramWriter;

  json::array generate(std::size_t length, Features features) {
    const std::vector<Move> deck = deal_moves(features);
    while (program.size() < length) {
      if (heap().objects.size() > kCrowdedHeap) thin_out();
      deck[below(deck.size())](*this);
    }
    return std::move(program);
  }

 private:
  using Move = std::function<void(Generator&)>;

  // Each program scales the weights its own way and drops some moves altogether: with one fixed
  // mix, frequent majors would keep every program's objects from growing old through minors.
  std::vector<Move> deal_moves(Features features) {
    std::vector<std::pair<Move, std::uint64_t>> weights = {
        {&Generator::allocate, 30},
        {&Generator::store_field, 30},
        {&Generator::move_fields, 16},
        {&Generator::store_global, 10},
        {&Generator::store_local, 8},
        {&Generator::change_frames, 6},
        {&Generator::read_slot, 8},
        {&Generator::look_around, 8},
        {&Generator::run_minor, 14},
        {&Generator::run_major, 3},
        {&Generator::change_limit, 5},
        {&Generator::build_chain, 5},
        {&Generator::run_churn, 6},
        {&Generator::churn_with_doomed_holder, 1},
        {&Generator::change_settings, 3},
        {&Generator::change_label, 2},
        {&Generator::fill_slots, 1},
        {&Generator::clear_slots, 1},
        {&Generator::garble_earlier_operation, 8},
    };
    if (features == Features::weak) {
      for (const auto& [move, weight] : weak_moves()) weights.emplace_back(move, weight);
    }
    std::vector<Move> deck(10, &Generator::allocate);
    for (const auto& [move, weight] : weights) {
      deck.insert(deck.end(), weight * one_of<std::uint64_t>({0, 1, 1, 1, 2, 3}), move);
    }
    return deck;
  }

  void allocate() {
    if (one_in(4)) {
      emit({"alloc", any_size(), one_in(2) ? "log" : "revive:" + global_name()});
    } else if (one_in(100)) {
      // Sizes that do not fit the narrow integers an engine might keep them in.
      emit({"alloc", one_of<std::uint64_t>({65'536, 1ULL << 32U, 1ULL << 52U}), nullptr});
    } else {
      emit({"alloc", any_size()});
    }
  }

  void store_field() {
    const Id id = any_object();
    emit({"set_field", id_text(id), field_name(id), any_reference()});
  }

  void move_fields() {
    const Id first = any_object();
    const Id second = one_in(3) ? first : any_object();
    emit({one_of({"copy_field", "swap_fields"}), id_text(first), field_name(first), id_text(second),
          field_name(second)});
  }

  void store_global() { emit({"set_global", global_name(), any_reference()}); }

  void store_local() {
    if (heap().frames.empty() && !one_in(4)) emit({"push_frame"});
    emit({"set_local", local_name(), any_reference()});
  }

  void change_frames() { emit({one_of({"push_frame", "pop_frame"})}); }

  void read_slot() {
    if (one_in(2)) {
      const Id id = any_object();
      emit({"get_field", id_text(id), field_name(id)});
    } else if (one_in(2)) {
      emit({"get_global", global_name()});
    } else {
      emit({"get_local", local_name()});
    }
  }

  void look_around() {
    if (one_in(2)) {
      emit({one_of({"inspect", "gen"}), id_text(any_object())});
    } else {
      emit({one_of({"roots", "stats", "gen_stats", "live", "finalizer_log"})});
    }
  }

  void run_minor() { emit({"minor"}); }
  void run_major() { emit({"collect"}); }

  void change_limit() {
    if (one_in(4)) {
      emit({"limit", nullptr});
    } else if (one_in(12)) {
      emit({"limit", between(1, heap().used_bytes() + 1)});
    } else {
      leave_headroom(between(1, 300));
    }
  }

  void build_chain() {
    if (one_in(3)) leave_headroom(between(8, 120));
    const json::value head = emit({"chain", between(1, 25), any_size()});
    if (one_in(2)) emit({"set_global", global_name(), head});
  }

  void run_churn() {
    const std::string holder = global_name();
    if (!one_in(4)) emit({"set_global", holder, id_text(any_object())});
    if (one_in(2)) leave_headroom(between(8, 120));
    emit({"churn", between(1, 70), any_size(), one_of({1, 2, 3, 3, 7, 40}), holder, any_name()});
  }

  // A finalizer takes the holder's global in mid-loop, so a later collection may free the holder.
  void churn_with_doomed_holder() {
    const std::string holder = global_name();
    emit({"limit", nullptr});
    const json::value victim = emit({"alloc", 8});
    emit({"set_global", holder, victim});
    if (one_in(3)) run_minor();
    emit({"alloc", 8, "revive:" + holder});
    leave_headroom(between(8, 60));
    emit({"churn", between(10, 60), 8, between(1, 9), holder, any_name()});
  }

  void change_settings() {
    json::object settings;
    if (one_in(2)) settings.emplace("promote_age", one_of({1, 2, 2, 3, 5, 15}));
    if (one_in(3)) {
      settings.emplace("collect_every", one_of({1, 2, 7, 30}));
    } else if (!one_in(4)) {
      settings.emplace("collect_every", nullptr);
    }
    emit({"configure", settings});
  }

  void change_label() {
    emit({"label", id_text(any_object()),
          one_in(4) ? json::value(nullptr) : json::value(any_name())});
  }

  // The start of a store to the globals, the top frame or one object; a name and a value follow.
  json::array any_store_prefix() {
    if (one_in(4)) return {"set_global"};
    if (one_in(3) && !heap().frames.empty()) return {"set_local"};
    favourite = any_object();
    return {"set_field", id_text(favourite)};
  }

  void emit_store(json::array operation, const std::string& name, const json::value& value) {
    operation.emplace_back(name);
    operation.push_back(value);
    emit(operation);
  }

  // Single stores would seldom gather enough names in one place to outgrow a small table.
  void fill_slots() {
    const json::array prefix = any_store_prefix();
    for (std::uint64_t n = 0; n < name_count; ++n) {
      if (one_in(10)) allocate();
      emit_store(prefix, nth_name(n), json::string(id_text(any_object())));
    }
    if (one_in(2)) run_minor();
    if (one_in(2)) clear_slots_of(prefix);
  }

  void clear_slots() { clear_slots_of(any_store_prefix()); }

  void clear_slots_of(const json::array& prefix) {
    const bool spare_some = one_in(2);
    for (std::uint64_t n = 0; n < name_count; ++n) {
      if (!spare_some || !one_in(5)) emit_store(prefix, nth_name(n), nullptr);
    }
  }

  // Spoiling up to two places of a real operation exercises the order of its checks.
  void garble_earlier_operation() {
    static const json::array junk = json::parse(R"([
        null, true, false, 0, -1, 1.5, "", "8", "o0", "o01", "O1", "o1", "o99999", "revive:",
        9007199254740992, 18446744073709551615, [], ["o1"], {}, {"promote_age": 16},
        {"promote_age": 1, "collect_every": 0}, {"colour": 1}])")
                                        .as_array();
    if (program.empty()) return;
    json::array operation = program[below(program.size())].as_array();
    if (operation.empty()) return;
    if (one_in(10)) {
      operation.pop_back();
    } else if (one_in(10)) {
      operation.push_back(junk[below(junk.size())]);
    } else {
      for (std::uint64_t spoiled = between(1, 2); spoiled > 0; --spoiled) {
        const bool spoil_name = operation.size() == 1 || one_in(20);
        const std::uint64_t place = spoil_name ? 0 : between(1, operation.size() - 1);
        operation[place] = junk[below(junk.size())];
      }
    }
    emit(operation);
  }

  // Keeps the model, whose every step reads the whole heap, quick.
  void thin_out() {
    run_major();
    if (heap().objects.size() <= kCrowdedHeap / 2) return;
    while (!heap().frames.empty()) emit({"pop_frame"});
    const Slots globals = heap().globals;
    for (const auto& [name, target] : globals) emit({"set_global", name, nullptr});
    run_major();
  }
};

}  // namespace

json::array generate_program(std::uint64_t seed, std::size_t length, Features features) {
  return Generator(seed).generate(length, features);
}

}  // namespace hl::model
