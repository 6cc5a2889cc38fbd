#include "protocol/json_writer.hpp"

#include <boost/json/serializer.hpp>

#include "support/literals.hpp"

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

void JsonWriter::scalar(Scalar value) {
  if (value.is_string) return text(value.text);
  if (!is_beyond_double(value.text)) return raw(value.text);
  // Only an echo of a wrong argument has such a number, and some hosts' parsers would refuse it.
  raw(value.text.starts_with('-') ? "-1.7976931348623157e308" : "1.7976931348623157e308");
}

void JsonWriter::ids(const IdList& list) {
  const std::uint64_t bytes = size_of(list);
  if (failed(pay(bytes))) return;
  bytes_.reserve_more(
      std::min<std::uint64_t>(bytes + 2 * longest_scalar + set_aside_, SIZE_MAX / 2));
  constexpr std::uint32_t ids_per_report = 1U << 22;
  std::uint32_t written = 0;
  begin_list();
  list.for_each([&](Id each) {
    id(each);
    if (++written % ids_per_report == 0) quota.report_progress();
  });
  end_list();
}

}  // namespace hl
