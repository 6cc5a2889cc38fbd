#include "support/literals.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>

namespace hl {

std::string to_string_literal(std::string_view text) {
  return boost::json::serialize(boost::json::string_view(text));
}

std::optional<std::string> read_string_literal(std::string_view literal) {
  boost::system::error_code status;
  const boost::json::value text = boost::json::parse(literal, status);
  return text.is_string() ? std::optional(std::string(text.get_string())) : std::nullopt;
}

std::optional<double> read_number_literal(std::string_view literal) {
  boost::system::error_code status;
  const boost::json::value number = boost::json::parse(literal, status);
  const bool is_numeral = literal.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  if (status == boost::json::error::exponent_overflow && is_numeral) return HUGE_VAL;
  return number.is_number() ? std::optional(number.to_number<double>()) : std::nullopt;
}

bool is_beyond_double(std::string_view literal) {
  return std::isinf(read_number_literal(literal).value_or(0));
}

}  // namespace hl
