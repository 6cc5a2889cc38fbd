// The options of `simulate` and `compare`, checked and in the collectors' own terms.
#pragma once

#include <boost/json/object.hpp>

#include "formats/aliases.hpp"
#include "textbook/incremental.hpp"
#include "textbook/layout.hpp"
#include "textbook/marking.hpp"

namespace hl::textbook {

enum class Algorithm : std::uint8_t { mark_sweep, compacting, copying, counting, incremental };

std::optional<Algorithm> find_algorithm(std::string_view name);

struct Request {
  Layout layout;
  Order order = Order::depth;
  Bytes to_space = 0;
  Barrier barrier = Barrier::dijkstra;
  std::vector<Turn> script;  // its field names point into the options
  bool table = false;
};

/// With no `algorithm`, only the options that all of them share are allowed.
Error read_request(Request& request, std::optional<Algorithm> algorithm,
                   const boost::json::object* given, const Heap& heap, const Aliases& aliases);

}  // namespace hl::textbook
