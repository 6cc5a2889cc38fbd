#include "classroom/trial_writer.hpp"

#include "heap/ids.hpp"

// Bugs in a collector show when a few objects meet in the right states: an old holder, a young
// target that nothing else keeps, a heap that is exactly full. So the writer looks at the heap as
// it goes and aims for those states, and each program uses only some of the moves, to dwell on
// them.

namespace hl::classroom {

namespace {

class TrialWriter {
 public:
  TrialWriter(Dice& dice, unsigned part, const Engine& engine)
      : dice_(dice), part_(part), sandbox_(engine) {}

  Trial write(std::size_t length) && {
    std::vector<void (TrialWriter::*)()> moves{&TrialWriter::allocate, &TrialWriter::store};
    for (const auto& [part, move] : all_moves) {
      if (part <= part_ && dice_.one_in(2)) moves.push_back(move);
    }
    while (trial_.size() < length) {
      heap_.objects.count() == 0 && !dice_.one_in(4) ? hold() : (this->*dice_.pick(moves))();
    }
    if (dice_.one_in(2)) look();
    for (std::size_t round = 0; round < 3; ++round) {
      add({part_ >= 3 && round < 2 && !dice_.one_in(4) ? "minor" : "collect"});
      if (dice_.one_in(2)) look();
    }
    look();
    return std::move(trial_);
  }

 private:
  void add(std::initializer_list<Value> words) { trial_.add(sandbox_, words); }

  std::string object_in(Ref first, Ref end) {
    if (first == end) return id_text(1 + dice_.below(heap_.objects.last_id() + 1));
    return id_text(heap_.objects.id(first + static_cast<std::uint32_t>(dice_.below(end - first))));
  }
  std::string object() { return object_in(Ref::first, heap_.objects.end()); }
  std::string older() {
    const bool has_old = heap_.first_young != Ref::first;
    return has_old && !dice_.one_in(4) ? object_in(Ref::first, heap_.first_young) : object();
  }
  std::string younger() {
    const bool has_young = heap_.first_young != heap_.objects.end();
    return has_young && !dice_.one_in(4) ? object_in(heap_.first_young, heap_.objects.end())
                                         : object();
  }
  std::string newest() const { return id_text(heap_.objects.last_id()); }
  Value reference() { return dice_.one_in(5) ? Value() : Value(younger()); }
  const char* field() { return dice_.among({"next", "next", "next", "item"}); }
  const char* variable() { return dice_.among({"a", "a", "b"}); }
  Bytes size() { return dice_.among<Bytes>({8, 8, 8, 16, 24}); }

  void allocate() { add({"alloc", size()}); }
  void store() { add({"set_field", dice_.one_in(3) ? younger() : older(), field(), reference()}); }
  void root() { add({"set_global", variable(), reference()}); }
  void collect() { add({"collect"}); }
  void minor() { add({"minor"}); }
  void chain() { add({"chain", dice_.among({2, 2, 3, 4, 11}), 8}); }

  void hold() {
    allocate();
    add({"set_global", variable(), newest()});
    if (dice_.one_in(2)) part_ >= 3 && dice_.one_in(2) ? minor() : collect();
  }

  void attach() {
    const std::string holder = older();
    allocate();
    add({"set_field", holder, field(), newest()});
  }

  void move_reference() {
    const std::string from = younger();
    const char* name = field();
    if (!dice_.one_in(4)) add({"set_field", from, name, younger()});
    const std::string to = older();
    const std::size_t way = dice_.below(3);
    if (way == 0) add({"copy_field", from, name, to, field()});
    if (way == 1) add({"swap_fields", from, name, to, field()});
    if (way == 2) add({"swap_fields", to, field(), from, name});
  }

  void call() {
    const std::size_t way = dice_.below(5);
    if (way == 0 && (heap_.roots.depth() > 0 || dice_.one_in(4))) return add({"pop_frame"});
    if (way == 1 || heap_.roots.depth() == 0) add({"push_frame"});
    if (way == 2) add({"get_local", variable()});
    if (way > 2) add({"set_local", variable(), reference()});
  }

  void call_twice() {
    add({"push_frame"});
    add({"set_local", variable(), younger()});
    add({"pop_frame"});
    add({"push_frame"});
  }

  void squeeze() {
    if (dice_.one_in(8)) return add({"limit", nullptr});
    add({"limit", std::max<Bytes>(8, heap_.used_bytes + dice_.among<Bytes>({0, 7, 8, 8, 16, 24}))});
    dice_.one_in(3) ? chain() : allocate();
  }

  void finalizable() {
    add({"alloc", size(), dice_.among({"log", "log", "revive:a", "revive:b"})});
  }

  void churn() {
    if (dice_.one_in(2)) add({"limit", heap_.used_bytes + 8 * (1 + dice_.below(4))});
    add({"churn", 1 + dice_.below(12), 8, 1 + dice_.below(4), variable(), field()});
  }

  void read() {
    const std::size_t way = dice_.below(part_ >= 3 ? 4 : 3);
    if (way == 0) add({"get_field", object(), field()});
    if (way == 1) add({"get_global", variable()});
    if (way == 2) add({"get_field", object_in(Ref::first, Ref::first), field()});
    if (way == 3) add({"gen", object()});
  }

  /// One fault at a time, so that the order of the checks does not matter.
  void blunder() {
    const auto not_a_number =
        dice_.among<Value>({0, Value::Numeral{"-8"}, true, "8", Value::Numeral{"1.5"}});
    const auto not_an_object = dice_.among<Value>({"o01", "o999", "oops", 7});
    const std::size_t way = dice_.below(part_ >= 2 ? 9 : 8);
    if (way == 0) add({"alloc", not_a_number});
    if (way == 1) add({"limit", not_a_number});
    if (way == 2) add({"chain", not_a_number, 8});
    if (way == 3) add({"set_global", variable(), not_an_object});
    if (way == 4) add({"get_global", ""});
    if (way == 5 && heap_.objects.count() > 0) add({"get_field", object(), ""});
    if (way == 6) add({"tidy_up"});
    if (way == 7) add({"collect", 1});
    if (way == 8) add({"alloc", 8, dice_.among({"revive:", "later"})});
  }

  void look() {
    add({"live"});
    add({"stats"});
    if (part_ >= 2) add({"finalizer_log"});
    if (part_ >= 2) add({"get_global", "a"});
    if (part_ >= 3) add({"gen_stats"});
  }

  /// Each with the Part that brings it in.
  static constexpr std::array<std::pair<unsigned, void (TrialWriter::*)()>, 16> all_moves{{
      {1, &TrialWriter::root},
      {1, &TrialWriter::hold},
      {1, &TrialWriter::attach},
      {1, &TrialWriter::collect},
      {1, &TrialWriter::chain},
      {1, &TrialWriter::move_reference},
      {1, &TrialWriter::call},
      {1, &TrialWriter::call_twice},
      {1, &TrialWriter::squeeze},
      {1, &TrialWriter::read},
      {1, &TrialWriter::blunder},
      {2, &TrialWriter::finalizable},
      {2, &TrialWriter::finalizable},
      {3, &TrialWriter::minor},
      {3, &TrialWriter::minor},
      {4, &TrialWriter::churn},
  }};

  Dice& dice_;
  const unsigned part_;
  Sandbox sandbox_;
  const Heap& heap_ = sandbox_.machine.heap;
  Trial trial_;
};

Trial fixed_trial(const std::vector<Value::List>& operations, const Engine& engine) {
  Sandbox sandbox(engine);
  Trial trial;
  for (const Value::List& operation : operations) trial.add(sandbox, operation);
  return trial;
}

}  // namespace

Trial random_trial(Dice& dice, unsigned part, std::size_t length, const Engine& engine) {
  Trial trial = TrialWriter(dice, part, engine).write(length);
  fit_to_part(trial, part, engine);
  return trial;
}

std::vector<Trial> deep_trials(unsigned part, const Engine& engine) {
  const Value::List list{"chain", 30'000, 8};
  std::vector trials{
      fixed_trial({list, {"set_global", "a", "o1"}, {"collect"}, {"stats"}}, engine)};
  if (part >= 2) {
    trials.push_back(fixed_trial(
        {{"alloc", 8, "log"}, list, {"set_field", "o1", "next", "o2"}, {"collect"}}, engine));
  }
  if (part >= 3)
    trials.push_back(
        fixed_trial({list, {"set_global", "a", "o1"}, {"minor"}, {"gen_stats"}}, engine));
  return trials;
}

Trial churning_trial(std::uint64_t old, std::uint64_t allocations, const Engine& engine) {
  return fixed_trial({{"chain", old, 8},
                      {"set_global", "a", "o1"},
                      {"collect"},
                      {"limit", 8 * old + 256},
                      {"churn", allocations, 8, 3, "a", "item"},
                      {"gen_stats"}},
                     engine);
}

}  // namespace hl::classroom
