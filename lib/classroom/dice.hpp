#pragma once

#include <initializer_list>
#include <random>
#include <string_view>
#include <vector>

namespace hl::classroom {

/// Random choices that follow from a text alone. The standard fixes this generator and its seeding
/// but not its distributions or `shuffle`, so those are not used. Nor does it fix the order of a
/// function's arguments: never roll twice in one expression, except between braces.
class Dice {
 public:
  explicit Dice(std::string_view seed) {
    const std::vector<unsigned char> bytes(seed.begin(), seed.end());
    std::seed_seq sequence(bytes.begin(), bytes.end());
    generator_.seed(sequence);
  }

  std::size_t below(std::size_t bound) { return generator_() % bound; }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  template <class Items>
  auto pick(const Items& items) {
    return items.begin()[below(items.size())];
  }
  template <class T>
  T among(std::initializer_list<T> items) {
    return pick(items);
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937 generator_;
};

}  // namespace hl::classroom
