#include "heap/fields.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdlib>
#include <memory>

#include "support/table.hpp"

namespace hl {

struct Fields::Index {
  boost::unordered_flat_map<std::uint32_t, Position> positions;
  Table<Position> vacancies;  // has room for every position, so that `vacate` cannot fail
};

namespace {

template <class Header>
Header* resize_block(Header* block, std::uint32_t capacity) {
  static_assert(sizeof(Header) % sizeof(Field) == 0);
  const std::size_t header = sizeof(Header) / sizeof(Field);
  return static_cast<Header*>(reallocate(block, header + capacity, sizeof(Field)));
}

}  // namespace

// Built on first use: most wide objects of an imported snapshot are never searched. It depends on
// the capacity, not the size, so that the index is built when a block grows and a later search,
// which must not fail, has nothing to allocate.
Fields::Index* Fields::index_if_long() const {
  Spill& block = *spill();
  if (block.index != nullptr || block.capacity <= longest_searched) return block.index;
  auto built = std::make_unique<Index>();
  built->positions.reserve(block.size);
  built->vacancies.reserve_more(block.capacity);
  for (Position at = 0; at < block.size; ++at) {
    const Name name = block.fields()[at].name();
    if (name == Name::none) {
      built->vacancies.push_back(at);
    } else {
      built->positions.emplace(index(name), at);
    }
  }
  return block.index = built.release();
}

Position Fields::look_up(Name name) const {
  const auto& positions = index_if_long()->positions;
  const auto found = positions.find(index(name));
  return found != positions.end() ? found->second : nowhere;
}

Position Fields::add_to_spill(Name name) {
  if (!spilled()) *this = spill_of(all(), 4);

  Index* lookup = spill()->index;
  Position vacant = nowhere;
  if (lookup == nullptr) {
    vacant = search(Name::none);
  } else if (!lookup->vacancies.empty()) {
    vacant = lookup->vacancies.back();
  }
  const bool reuses = vacant != nowhere;
  if (!reuses && spill()->size == spill()->capacity) {
    const std::uint32_t capacity = 2 * spill()->capacity;
    if (lookup != nullptr) lookup->vacancies.reserve_more(capacity);
    spilled_.block = resize_block(spill(), capacity);
    std::fill(spill()->fields() + spill()->size, spill()->fields() + capacity, Field{});
    spill()->capacity = capacity;
    lookup = index_if_long();
  }

  const Position at = reuses ? vacant : spill()->size;
  if (lookup != nullptr) lookup->positions.emplace(index(name), at);
  if (lookup != nullptr && reuses) lookup->vacancies.pop_back();
  if (!reuses) ++spill()->size;
  spill()->fields()[at].name_bits = index(name);
  return at;
}

void Fields::vacate(Position at) {
  Field& field = (*this)[at];
  if (spilled() && spill()->index != nullptr) {
    spill()->index->positions.erase(index(field.name()));
    spill()->index->vacancies.push_back(at);
  }
  field.name_bits = index(Name::none);
}

bool Fields::is_sparse() const {
  if (!spilled() || spill()->index == nullptr) return false;
  const std::size_t vacant = spill()->index->vacancies.size();
  return vacant > longest_searched && vacant > spill()->size / 2;
}

void Fields::pack() {
  Spill& block = *spill();
  Position next = 0;
  for (Field& field : all()) {
    if (field.name() == Name::none) continue;
    const Field moved = std::exchange(field, {0, 0, field.listed, Ref::null});
    Field& place = block.fields()[next];
    place = {moved.name_bits, moved.enters_nursery, place.listed, moved.content};
    block.index->positions.find(index(moved.name()))->second = next++;
  }
  block.size = next;
  block.index->vacancies.clear();
}

Fields Fields::spill_of(std::span<const Field> fields, std::uint32_t capacity) {
  auto* block = resize_block<Spill>(nullptr, capacity);
  *block = {nullptr, static_cast<std::uint32_t>(fields.size()), capacity, 0};
  std::fill(std::ranges::copy(fields, block->fields()).out, block->fields() + capacity, Field{});
  for (const Field& field : fields) block->entering_nursery += field.enters_nursery;
  Fields result{};
  result.spilled_ = {Field::of(Name{spill_tag}, Ref::null), block};
  return result;
}

Fields Fields::copy_of(std::span<const Field> fields) {
  if (fields.size() > 2) return spill_of(fields, static_cast<std::uint32_t>(fields.size()));
  Fields result{};
  std::ranges::copy(fields, result.in_place());
  return result;
}

void Fields::release() {
  if (!spilled()) return;
  delete spill()->index;
  std::free(spill());
  *this = {};
}

}  // namespace hl
