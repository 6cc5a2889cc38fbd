#pragma once

#include <boost/json/error.hpp>
#include <boost/json/string_view.hpp>
#include <cstdint>

namespace hl {

/// A handler for boost::json::basic_parser that accepts any JSON and keeps none of it. Others
/// derive from it and hide the events that they care about.
struct JsonHandler {
  using Status = boost::system::error_code;
  using Text = boost::json::string_view;

  static constexpr std::size_t max_object_size = -1;
  static constexpr std::size_t max_array_size = -1;
  static constexpr std::size_t max_key_size = -1;
  static constexpr std::size_t max_string_size = -1;

  static bool on_document_begin(Status&) { return true; }
  static bool on_document_end(Status&) { return true; }
  static bool on_array_begin(Status&) { return true; }
  static bool on_array_end(std::size_t, Status&) { return true; }
  static bool on_object_begin(Status&) { return true; }
  static bool on_object_end(std::size_t, Status&) { return true; }
  static bool on_key_part(Text, std::size_t, Status&) { return true; }
  static bool on_key(Text, std::size_t, Status&) { return true; }
  static bool on_string_part(Text, std::size_t, Status&) { return true; }
  static bool on_string(Text, std::size_t, Status&) { return true; }
  static bool on_int64(std::int64_t, Text, Status&) { return true; }
  static bool on_uint64(std::uint64_t, Text, Status&) { return true; }
  static bool on_double(double, Text, Status&) { return true; }
  static bool on_bool(bool, Status&) { return true; }
  static bool on_null(Status&) { return true; }
  static bool on_number_part(Text, Status&) { return true; }
  static bool on_comment_part(Text, Status&) { return true; }
  static bool on_comment(Text, Status&) { return true; }
};

}  // namespace hl
