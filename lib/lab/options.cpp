#include "lab/options.hpp"

namespace hl {

bool Option::accepts(const Value& value) const {
  if (value.is_null()) return nullable;
  const auto* number = value.get<std::uint64_t>();
  const bool is_in_range = number != nullptr && *number >= least && *number <= most;
  switch (type) {
    case Type::integer:
      return is_in_range;
    case Type::boolean:
      return value.is<bool>();
    case Type::choice:
      return std::ranges::count(choices, value.text()) != 0;
    case Type::text:
      return value.is<std::string>();
    case Type::object:
      return !value.text().empty();
    case Type::seed:
      return is_in_range || value.is<std::string>();
    case Type::map:
      return value.is<Value::Record>();
    case Type::list:
      break;
  }
  return value.is<Value::List>() &&
         (items == nullptr || std::ranges::all_of(value.items(), [&](const Value& item) {
            return item.is<Value::Record>() && !Options(&item, items()).find_fault();
          }));
}

std::optional<std::string_view> Options::find_fault(std::string_view collector) const {
  if (given_ == nullptr) return std::nullopt;
  for (const auto& [key, value] : given_->members()) {
    const auto option = std::ranges::find(declared_, key, &Option::name);
    if (option == declared_.end() || !option->is_for(collector) || !option->accepts(value))
      return key;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Options::number(std::string_view name) const {
  const Value value = given(name) != nullptr ? *given(name) : declared(name).default_value();
  return value.is<std::uint64_t>() ? std::optional(*value.get<std::uint64_t>()) : std::nullopt;
}

}  // namespace hl
