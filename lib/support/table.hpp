#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

namespace hl {

/// realloc that throws std::bad_alloc and leaves `block` as it was.
void* reallocate(void* block, std::size_t count, std::size_t item_bytes);

/// A growable array of plain values. Unlike std::vector it grows by realloc, so a large table is
/// remapped rather than held twice, and it does not touch the room it has reserved.
template <class T>
class Table {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Table() = default;
  Table(const Table& other) { append(other); }
  Table(Table&& other) noexcept { swap(other); }
  // Two operators, not one by value: Clang would take that for one that cannot throw.
  Table& operator=(const Table& other) {
    if (this != &other) *this = Table(other);
    return *this;
  }
  Table& operator=(Table&& other) noexcept {
    Table(std::move(other)).swap(*this);
    return *this;
  }
  ~Table() { std::free(items_); }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return items_; }
  const T* data() const { return items_; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](std::size_t at) { return items_[at]; }
  const T& operator[](std::size_t at) const { return items_[at]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }

  /// After this, adding `count` items cannot fail.
  void reserve_more(std::size_t count) {
    if (capacity_ - size_ < count) [[unlikely]] {
      grow(count);
    }
  }

  /// Adds `count` items for the caller to fill in.
  T* extend(std::size_t count) {
    reserve_more(count);
    return items_ + std::exchange(size_, size_ + count);
  }

  /// Takes in what the caller has written to reserved room.
  void extend_to(const T* new_end) { size_ = new_end - items_; }

  void push_back(T item) { *extend(1) = item; }
  void append(std::span<const T> items) { std::ranges::copy(items, extend(items.size())); }
  void pop_back() { --size_; }
  void truncate(std::size_t size) { size_ = std::min(size_, size); }
  void clear() { size_ = 0; }

  /// Makes room for exactly `count` items, whose values are the caller's to set.
  void reset(std::size_t count) {
    if (capacity_ < count) [[unlikely]] {
      grow(count - size_);
    }
    size_ = count;
  }

  void assign(std::size_t count, T item) {
    reset(count);
    std::fill_n(items_, count, item);
  }

  /// Gives the host its memory back when most of a large table is unused. Room for `spare` more
  /// items stays.
  void trim(std::size_t spare = 0) noexcept {
    const std::size_t wanted = size_ + spare + 1;
    if (capacity_ > 4 * wanted + kept_bytes / sizeof(T)) [[unlikely]] {
      shrink(wanted);
    }
  }

  /// Gives the host back all the unused room.
  void shrink_to_fit() noexcept { shrink(size_ + 1); }

 private:
  static constexpr std::size_t kept_bytes = std::size_t{1} << 20;
  static constexpr std::size_t huge_bytes = std::size_t{256} << 20;

  [[gnu::noinline]] void grow(std::size_t count) {
    // A huge table takes smaller steps, so that unused room does not fill the host.
    const std::size_t step = capacity_ * sizeof(T) < huge_bytes ? capacity_ / 2 : capacity_ / 8;
    const std::size_t capacity = std::max({size_ + count, capacity_ + step, size_ + 8});
    items_ = static_cast<T*>(reallocate(items_, capacity, sizeof(T)));
    capacity_ = capacity;
  }

  [[gnu::noinline]] void shrink(std::size_t capacity) noexcept {
    if (void* smaller = std::realloc(items_, capacity * sizeof(T))) {
      items_ = static_cast<T*>(smaller);
      capacity_ = capacity;
    }
  }

  void swap(Table& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace hl
