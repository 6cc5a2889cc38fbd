#pragma once

#include <boost/json/error.hpp>
#include <boost/json/string_view.hpp>
#include <cstdint>

namespace hl {

/// A handler for boost::json::basic_parser that accepts every event, to be derived from.
struct JsonHandler {
  using Status = boost::json::error_code;
  using Text = boost::json::string_view;

  static constexpr std::size_t max_object_size = -1;
  static constexpr std::size_t max_array_size = -1;
  static constexpr std::size_t max_key_size = -1;
  static constexpr std::size_t max_string_size = -1;

  static bool on_document_begin(Status& /*status*/) { return true; }
  static bool on_document_end(Status& /*status*/) { return true; }
  static bool on_number_part(Text /*text*/, Status& /*status*/) { return true; }
  static bool on_comment_part(Text /*text*/, Status& /*status*/) { return true; }
  static bool on_comment(Text /*text*/, Status& /*status*/) { return true; }
};

}  // namespace hl
