#pragma once

#include <boost/callable_traits/args.hpp>

#include "lab/spelling.hpp"
#include "protocol/results.hpp"

namespace hl {

/// A checked argument, as the type that a method of the machine takes.
template <class T>
auto argument_as(const Invocation& call, const Argument& argument) {
  if constexpr (std::is_same_v<T, Ref>) {
    return argument.object;
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    return argument.text;
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(argument.word.payload());
  } else if constexpr (std::is_same_v<T, std::optional<FinalizerKind>>) {
    const std::string_view text = argument.text;
    return text.empty() ? T()
                        : FinalizerKind{text.substr(
                              std::min(text.size(), FinalizerKind::revive_prefix.size()))};
  } else {
    // It owns the text for the length of the call.
    struct Literal {
      std::string text;
      bool is_string;
      operator Scalar() const { return {text, is_string}; }
    };
    return argument.word.is_text()
               ? Literal{std::string(argument.text), true}
               : Literal{spell_literal(call.program.to_value(argument.word)), false};
  }
}

/// The handler of an operation that is one method of the machine.
template <auto method>
[[gnu::flatten]] Error calls(Invocation& call, const Arguments& in) {
  using Parameters = boost::callable_traits::args_t<decltype(method)>;  // the machine comes first
  const auto invoke = [&]<std::size_t... at>(std::index_sequence<at...>) {
    return (call.machine.*
            method)(argument_as<std::tuple_element_t<at + 1, Parameters>>(call, in[at])...);
  };
  constexpr auto each = std::make_index_sequence<std::tuple_size_v<Parameters> - 1>();
  if constexpr (std::is_void_v<decltype(invoke(each))>) {
    invoke(each);
    return done(call);
  } else {
    return answer(call, invoke(each));
  }
}

}  // namespace hl
