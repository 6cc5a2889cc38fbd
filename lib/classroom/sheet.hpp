#pragma once

#include <map>
#include <span>
#include <string>

#include "classroom/dice.hpp"
#include "heap/types.hpp"

namespace hl::classroom {

/// A worksheet being written. Its objects are named A, B, C and so on as they are allocated.
class Sheet {
 public:
  using Object = std::string;
  using Objects = std::vector<Object>;

  Sheet(std::string_view seed, unsigned its_level) : dice(seed), level(its_level) {}

  Dice dice;
  const unsigned level;
  std::string text;

  Object allocate(Bytes size, std::string_view finalizer = {});

  /// Allocates an object for each entry, with that finalizer. The order is random, so that a name
  /// does not give away an object's part in the exercise.
  Objects cast(const std::vector<std::string_view>& finalizers);
  Objects cast(std::size_t count) { return cast(std::vector<std::string_view>(count)); }

  /// Gives the field used, which is one that `from` has not used before. Links are written, in a
  /// random order, just before the next line of any other kind.
  std::string link(const Object& from, const Object& to);
  std::string unused_field(const Object& object);

  /// Links each of the objects after the first `linked` from some object before it.
  void grow(std::span<const Object> objects, std::size_t linked = 1);

  void line(std::initializer_list<std::string_view> words);
  void ask(std::initializer_list<std::string_view> words, std::string_view blank = "?");
  void comment(std::string_view words);

 private:
  void write_links();

  std::size_t objects_ = 0;
  std::vector<std::string> links_;
  std::map<Object, std::vector<std::string>> unused_fields_;
};

}  // namespace hl::classroom
