#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <string>
#include <vector>

#include "explain/routes.hpp"
#include "formats/aliases.hpp"

namespace hl {

/// Objects, references and paths in the program's own words. Every name in a report comes through
/// here, which is what keeps a snapshot's strings out of it.
class Wording {
 public:
  Wording(const Graph& graph, const Aliases& aliases) : graph_(graph), aliases_(aliases) {}

  /// Empty if there is none.
  std::string label(Name name) const;

  /// What to call objects like this one, in the singular: "Session object", "string".
  std::string noun(Slot slot) const;

  /// {"object", "label", "description"}, and "source_id" if it was imported.
  boost::json::object object(Slot slot) const;

  /// A reference as one step: ".next", "[3]", "variable cache".
  std::string step(Edge edge) const;

  /// A reference on its own: "the global cache", "the field next of o3", "app.handlers[2]".
  std::string reference(Edge edge, const Routes& routes, Slot closure) const;

  /// Steps with the runtime's internals left out and repeats folded. Each is an `object` with
  /// "via", and "times" if it stands for a run.
  boost::json::array path(std::span<const Edge> edges) const;

  /// As `path`, beginning with where it starts.
  boost::json::array path_from_start(std::span<const Edge> edges, Slot end) const;

 private:
  std::string describe(Slot slot) const;
  std::string expression(Edge edge, const Routes& routes) const;
  std::string property_name(Edge edge) const;

  const Graph& graph_;
  const Aliases& aliases_;
};

}  // namespace hl
