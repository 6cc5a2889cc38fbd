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

}  // namespace hl
