#include "formats/json_writer.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/serializer.hpp>

namespace hl {

void JsonWriter::text(std::string_view value) {
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
  const std::size_t plain = std::ranges::count_if(value, is_plain);
  if (plain == value.size()) {
    char* at = begin_value(plain + 2);
    *at++ = '"';
    at = std::ranges::copy(value, at).out;
    *at++ = '"';
    return end_value(at);
  }
  const std::size_t longest = plain + longest_text(value.size() - plain) - 1;
  char* at = begin_value(longest);
  boost::json::serializer serializer;
  serializer.reset(value);
  end_value(at + serializer.read(at, longest).size());
}

void JsonWriter::value(const boost::json::value& value) { raw(boost::json::serialize(value)); }

}  // namespace hl
