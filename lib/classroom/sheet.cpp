#include "classroom/sheet.hpp"

#include <numeric>

namespace hl::classroom {

Sheet::Object Sheet::allocate(Bytes size, std::string_view finalizer) {
  Object name(1, static_cast<char>('A' + objects_++));
  line({"alloc", std::to_string(size), finalizer, "as", name});
  return name;
}

Sheet::Objects Sheet::cast(const std::vector<std::string_view>& finalizers) {
  std::vector<std::size_t> order(finalizers.size());
  std::iota(order.begin(), order.end(), 0);
  dice.shuffle(order);
  Objects objects(finalizers.size());
  for (const std::size_t part : order)
    objects[part] = allocate(8 * (1 + dice.below(4)), finalizers[part]);
  return objects;
}

std::string Sheet::unused_field(const Object& object) {
  const auto [entry, is_new] = unused_fields_.try_emplace(object);
  std::vector<std::string>& fields = entry->second;
  if (is_new) {
    fields = {"data",  "item",   "key",  "left",  "link", "next",
              "owner", "parent", "peer", "right", "tail", "value"};
    dice.shuffle(fields);
  }
  std::string field = std::move(fields.back());
  fields.pop_back();
  return field;
}

std::string Sheet::link(const Object& from, const Object& to) {
  std::string field = unused_field(from);
  links_.push_back("set_field " + from + " " + field + " " + to + "\n");
  return field;
}

void Sheet::grow(std::span<const Object> objects, std::size_t linked) {
  for (std::size_t at = linked; at < objects.size(); ++at)
    link(dice.pick(objects.first(at)), objects[at]);
}

void Sheet::write_links() {
  dice.shuffle(links_);
  for (const std::string& store : links_) text += store;
  links_.clear();
}

void Sheet::line(std::initializer_list<std::string_view> words) {
  write_links();
  for (const std::string_view word : words) {
    if (!word.empty()) text.append(word).append(" ");
  }
  text.back() = '\n';
}

void Sheet::ask(std::initializer_list<std::string_view> words, std::string_view blank) {
  line(words);
  text.pop_back();
  text.append(" => ").append(blank).append("\n");
}

void Sheet::comment(std::string_view words) {
  write_links();
  text.append("\n# ").append(words).append("\n");
}

}  // namespace hl::classroom
