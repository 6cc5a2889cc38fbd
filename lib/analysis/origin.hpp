#pragma once

#include <map>
#include <string>
#include <vector>

#include "heap/fields.hpp"
#include "support/table.hpp"

namespace hl {

/// What a snapshot said about the objects imported from it, beyond what a heap can hold. Reports
/// use it to tell the program's own objects and names from the runtime's.
struct Origin {
  enum class Kind : std::uint8_t {
    object,
    function,
    value,    // a string, number or the like
    scope,    // holds captured variables
    storage,  // the inside of an object, such as a Map's table
    mirror,   // storage that repeats references which its owner lists as properties or elements
    helper,   // any other object that the runtime makes for itself
    code,     // compiled code and object shapes
    root,
  };
  enum class Link : std::uint8_t { property, element, variable, internal };

  struct Node {
    std::uint64_t source_id;
    std::uint32_t first_link;
    Kind kind;
    bool existed_earlier;
  };

  Table<Node> nodes;  // by id, from 1
  Table<Link> links;  // each node's, by position
  std::map<Id, std::string> root_names;
  std::vector<Id> transient_roots;  // those that soon let go by themselves, such as the stack
  bool has_earlier = false;

  bool empty() const { return nodes.empty(); }
  const Node* node(Id id) const { return id - 1 < nodes.size() ? &nodes[id - 1] : nullptr; }

  Link link(Id id, Position position) const {
    if (node(id) == nullptr) return Link::property;
    const std::size_t at = std::size_t{node(id)->first_link} + position;
    const std::size_t end = id < nodes.size() ? nodes[id].first_link : links.size();
    return at < end ? links[at] : Link::property;
  }
};

}  // namespace hl
