#include "classroom/trial_writer.hpp"

#include "formats/ids.hpp"

// Bugs in a collector show when a few objects meet in the right states: an old holder, a young
// target that nothing else keeps, a heap that is exactly full. So the writer looks at the heap as
// it goes and aims for those states, and each program uses only some of the moves, to dwell on
// them.

namespace hl::classroom {

namespace json = boost::json;

namespace {

class Writer {
 public:
  Writer(Dice& dice, unsigned part, const Engine& engine)
      : dice_(dice), part_(part), sandbox_(engine.sandbox()) {}

  Trial write(std::size_t length) && {
    std::vector<void (Writer::*)()> moves{&Writer::allocate, &Writer::store};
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
  void add(std::initializer_list<json::value_ref> words) {
    trial_.add(*sandbox_, json::array(words));
  }

  std::string object_in(Slot first, Slot end) {
    if (first == end) return id_text(1 + dice_.below(heap_.objects.last_id() + 1));
    return id_text(heap_.objects.id(first + static_cast<std::uint32_t>(dice_.below(end - first))));
  }
  std::string object() { return object_in(Slot::first, heap_.objects.end()); }
  std::string older() {
    const bool has_old = heap_.first_young != Slot::first;
    return has_old && !dice_.one_in(4) ? object_in(Slot::first, heap_.first_young) : object();
  }
  std::string younger() {
    const bool has_young = heap_.first_young != heap_.objects.end();
    return has_young && !dice_.one_in(4) ? object_in(heap_.first_young, heap_.objects.end())
                                         : object();
  }
  std::string newest() const { return id_text(heap_.objects.last_id()); }
  json::value reference() { return dice_.one_in(5) ? json::value() : json::value(younger()); }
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
    if (way == 2) add({"get_field", object_in(Slot::first, Slot::first), field()});
    if (way == 3) add({"gen", object()});
  }

  /// One fault at a time, so that the order of the checks does not matter.
  void blunder() {
    const auto not_a_number = dice_.among<json::value>({0, -8, true, "8", 1.5});
    const auto not_an_object = dice_.among<json::value>({"o01", "o999", "oops", 7});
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
  static constexpr std::array<std::pair<unsigned, void (Writer::*)()>, 16> all_moves{{
      {1, &Writer::root},
      {1, &Writer::hold},
      {1, &Writer::attach},
      {1, &Writer::collect},
      {1, &Writer::chain},
      {1, &Writer::move_reference},
      {1, &Writer::call},
      {1, &Writer::call_twice},
      {1, &Writer::squeeze},
      {1, &Writer::read},
      {1, &Writer::blunder},
      {2, &Writer::finalizable},
      {2, &Writer::finalizable},
      {3, &Writer::minor},
      {3, &Writer::minor},
      {4, &Writer::churn},
  }};

  Dice& dice_;
  const unsigned part_;
  const std::unique_ptr<Sandbox> sandbox_;
  const Heap& heap_ = sandbox_->heap();
  Trial trial_;
};

Trial fixed_trial(const std::vector<json::array>& operations, const Engine& engine) {
  const std::unique_ptr<Sandbox> sandbox = engine.sandbox();
  Trial trial;
  for (const json::array& operation : operations) trial.add(*sandbox, operation);
  return trial;
}

}  // namespace

Trial random_trial(Dice& dice, unsigned part, std::size_t length, const Engine& engine) {
  Trial trial = Writer(dice, part, engine).write(length);
  fit_to_part(trial, part, engine);
  return trial;
}

std::vector<Trial> deep_trials(unsigned part, const Engine& engine) {
  const json::array list{"chain", 30'000, 8};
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
