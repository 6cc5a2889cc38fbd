#include "lab/writer.hpp"

namespace hl {

std::uint64_t Writer::size_of(const IdList& list) {
  constexpr std::uint64_t shortest = std::string_view(R"("o1",)").size();
  std::uint64_t bytes = 1;
  for (const auto [first, last] : list.ranges()) {
    bytes += shortest * (last - first + 1);
    for (Id power = 10; power <= last; power *= 10) bytes += last - std::max(first, power) + 1;
  }
  return bytes;
}

void Writer::put(const Value& value) {
  if (value.is<std::string>()) return text(value.text());
  if (value.is<ObjectId>()) return id(value.id());
  if (const auto* whole = value.get<std::uint64_t>()) return number(*whole);
  if (const auto* flag = value.get<bool>()) return boolean(*flag);
  if (const auto* reason = value.get<Error>()) return error(*reason);
  if (const auto* numeral = value.get<Value::Numeral>()) return scalar({numeral->text, false});
  if (const auto* stored = value.get<Value::Stored>()) return scalar({stored->text, true});
  if (const auto* ranges = value.get<IdList>()) return ids(*ranges);
  if (value.is_null()) return null();
  const bool is_list = value.is<Value::List>();
  is_list ? begin_list() : begin_record();
  for (const Value& item : value.items()) put(item);
  for (const auto& [name, member] : value.members()) members(name, member);
  is_list ? end_list() : end_record();
}

Value& ValueBuilder::add(Value value, std::size_t bytes) {
  size_ += bytes + 1;
  if (open_.empty()) return result = std::move(value);
  if (auto* items = open_.back()->get<Value::List>()) return items->emplace_back(std::move(value));
  return open_.back()->get<Value::Record>()->back().second = std::move(value);
}

void ValueBuilder::truncate(std::size_t size) {
  echo(&Writer::truncate, size);
  size_ = size;
  open_.clear();
  result = nullptr;
}

void ValueBuilder::null() {
  echo(&Writer::null);
  add(nullptr, 4);
}

void ValueBuilder::boolean(bool value) {
  echo(&Writer::boolean, value);
  add(value, 4);
}

void ValueBuilder::number(std::uint64_t value) {
  echo(&Writer::number, value);
  add(value, 4);
}

void ValueBuilder::text(std::string_view value) {
  echo(&Writer::text, value);
  add(value, value.size() + 2);
}

void ValueBuilder::scalar(Scalar value) {
  echo(&Writer::scalar, value);
  add(value.is_string ? Value::Stored{std::string(value.text)} : read_bare_word(value.text),
      value.text.size());
}

void ValueBuilder::id(Id value) {
  echo(&Writer::id, value);
  add(value != 0 ? Value(ObjectId{value}) : Value(), 6);
}

void ValueBuilder::ids(const IdList& list) {
  const std::uint64_t bytes = size_of(list);
  if (failed(pay(bytes))) return;
  echo(&Writer::ids, list);
  add(list, bytes);
}

void ValueBuilder::error(Error reason) {
  echo(&Writer::error, reason);
  add(reason, hl::text(reason).size() + 2);
}

void ValueBuilder::begin_list() {
  echo(&Writer::begin_list);
  open_.push_back(&add(Value::List(), 2));
}

void ValueBuilder::end_list() {
  echo(&Writer::end_list);
  open_.pop_back();
}

void ValueBuilder::begin_record() {
  echo(&Writer::begin_record);
  open_.push_back(&add(Value::Record(), 2));
}

void ValueBuilder::key(std::string_view name) {
  echo(&Writer::key, name);
  size_ += name.size() + 3;
  open_.back()->get<Value::Record>()->emplace_back(name, nullptr);
}

void ValueBuilder::end_record() {
  echo(&Writer::end_record);
  open_.pop_back();
}

}  // namespace hl
