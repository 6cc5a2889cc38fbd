#pragma once

#include <string>
#include <vector>

#include "analysis/report.hpp"
#include "machine/aliases.hpp"

namespace hl {

/// A path with the runtime's internals left out and repeats folded.
struct Path {
  struct Step {
    std::string via;         // empty where a path starts at an object
    Ref object = Ref::null;  // null where it starts outside the program
    std::size_t times = 1;
  };

  std::vector<Step> steps;
  bool starts_on_stack = false;
};

/// "collection 2, a minor on line 7"
std::string describe(const Death& death);

/// In a lab, when an object that no root reaches will go.
std::string_view freed_by(Reason reason);

/// Objects, references and paths in the program's own words. Every name in a report comes through
/// here, which is what keeps a snapshot's strings out of it.
class Wording {
 public:
  /// `routes` may be null if no `reference` will be asked for.
  Wording(const Graph& graph, const Walk* routes, const Aliases& aliases)
      : graph_(graph), routes_(routes), aliases_(aliases) {}

  const Graph& graph() const { return graph_; }
  const Aliases& aliases() const { return aliases_; }

  /// Empty if there is none.
  std::string label(Name name) const;

  /// What to call objects like this one, in the singular: "Session object", "string".
  std::string noun(Ref ref) const;

  /// "Session o3 (A)" in a lab, and "Session" in a snapshot, whose ids would clutter paths.
  std::string describe(Ref ref) const;

  /// A reference as one step: ".next", "[3]", "variable cache".
  std::string step(Edge edge) const;

  /// A reference on its own: "the global cache", "the field next of o3", "app.handlers[2]".
  std::string reference(const Fix::Detail& detail) const;

  Path path(std::span<const Edge> edges) const;

  /// As `path`, beginning with where it starts.
  Path path_from_start(std::span<const Edge> edges, Ref end) const;

 private:
  std::string expression(Edge edge) const;
  std::string property_name(Edge edge) const;

  const Graph& graph_;
  const Walk* routes_;
  const Aliases& aliases_;
};

}  // namespace hl
