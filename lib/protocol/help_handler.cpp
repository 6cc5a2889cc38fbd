#include "lab/run_options.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {
namespace {

std::string_view name_of(Expects kind) {
  constexpr std::array names{"size", "count", "limit",     "object", "reference", "value",  "field",
                             "name", "label", "finalizer", "flag",   "choice",    "options"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Gives kind) {
  constexpr std::array names{"true", "id",  "id or null", "number", "text",
                             "ids",  "set", "list",       "object", "value"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Option::Type type) {
  constexpr std::array names{"integer", "boolean", "choice", "text",
                             "object",  "seed",    "map",    "list"};
  return names.at(static_cast<std::size_t>(type));
}

void write_if_any(Writer& out, std::string_view key, Words words) {
  if (!words.empty()) out.members(key, std::vector(words.begin(), words.end()));
}

void write_options(Writer& out, std::span<const Option> options) {
  out.list(options, [&](const Option& option) {
    out.begin_record();
    out.members("name", option.name, "type", name_of(option.type), "default",
                option.default_value(), "nullable", option.nullable, "summary", option.summary);
    if (option.type == Option::Type::integer)
      out.members("least", option.least, "most", option.most);
    write_if_any(out, "choices", option.choices);
    write_if_any(out, "only_for", option.only_for);
    if (option.items != nullptr) out.members("items", [&] { write_options(out, option.items()); });
    out.end_record();
  });
}

void write_parameters(Writer& out, std::span<const Parameter> parameters) {
  out.list(parameters, [&](const Parameter& parameter) {
    out.begin_record();
    out.members("name", parameter.name, "kind", name_of(parameter.kind), "optional",
                parameter.optional);
    write_if_any(out, "choices", parameter.choices);
    out.end_record();
  });
}

}  // namespace

Error help(Invocation& call, const Arguments& in) {
  Writer& out = call.out;
  if (in[0].text == "run") {
    write_options(out, run_options);
    return out.pay();
  }
  out.list(all_operations(), [&](const Operation& operation) {
    out.begin_record();
    out.members("name", operation.name, "parameters",
                [&] { write_parameters(out, operation.parameters); });
    out.members("result", name_of(operation.gives), "summary", operation.summary, "usage",
                operation.usage());
    out.members("options", [&] { write_options(out, operation.options); });
    out.end_record();
  });
  return out.pay();
}

}  // namespace hl::handlers
